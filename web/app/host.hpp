// All that the app asks of the world outside. platform/browser.cpp gives it a browser, and tests a stand-in.
#pragma once

#include <memory>

#include "shared/link/document.hpp"
#include "shared/model/job.hpp"
#include "shared/render/image.hpp"

namespace tw {

/// An answer that is on its way. Dropping it loses interest in it.
struct Reply {
  enum class Status : std::uint8_t { kWaiting, kArrived, kFailed };

  Status status = Status::kWaiting;
  double progress = 0;  // bytes so far for a download; a share of the runtime for a job
  std::string content;  // or why it failed
};
using Promise = std::shared_ptr<Reply>;

/// By itself it does nothing and never answers.
class Host {
 public:
  virtual ~Host() = default;

  virtual Promise download(const std::string& /*path*/) { return std::make_shared<Reply>(); }
  /// Has the Worker run a model.
  virtual Promise run(const std::string& /*modelHash*/, std::string_view /*onnx*/, const Job& /*job*/) {
    return std::make_shared<Reply>();
  }
  virtual Promise copy(const std::string& /*text*/) { return std::make_shared<Reply>(); }
  /// Changes the browser's store in one step, and tells other tabs.
  virtual Promise store(std::span<const Document> /*put*/, std::span<const std::string> /*removedKeys*/) {
    return std::make_shared<Reply>();
  }

  virtual void save(const std::string& /*name*/, std::string_view /*bytes*/) {}
  virtual void savePng(const std::string& /*name*/, const Image& /*image*/) {}
  virtual void setAddress(const std::string& /*fragment*/, bool /*newEntry*/) {}
  virtual std::string siteAddress() { return {}; }
  /// In milliseconds since 1970.
  virtual std::int64_t now() { return 0; }
  /// Asks for an update in so many milliseconds.
  virtual void wakeIn(int /*milliseconds*/) {}
};

}  // namespace tw
