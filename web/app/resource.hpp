#pragma once

#include <functional>
#include <memory>

#include "shared/base/error.hpp"
#include "web/platform/host.hpp"

namespace tw {

/// Why something that a view asked for is not there.
struct Wait {
  std::string what;  // "Loading the model"
  double progress = 0;
  std::string error;  // if it is not coming
  std::function<void()> retry;
};

/// A file of the site, downloaded and parsed when it is first asked for.
template <typename T>
class Resource {
 public:
  using Parser = std::function<std::unique_ptr<T>(std::string)>;

  Resource() = default;
  explicit Resource(std::unique_ptr<T> value) : value_(std::move(value)) {}
  Resource(std::string name, std::string path, double bytes, Parser parse)
      : name_(std::move(name)), path_(std::move(path)), bytes_(bytes), parse_(std::move(parse)) {}

  bool exists() const { return value_ || !path_.empty(); }

  /// Null until it is there, and then `wait` says why.
  const T* get(Wait& wait) {
    if (value_) return value_.get();
    if (!reply_) reply_ = host::download(path_);
    if (reply_->status == host::Reply::Status::kArrived) {
      try {
        value_ = parse_(std::move(reply_->content));
        reply_.reset();
        return value_.get();
      } catch (const InputError& error) {
        *reply_ = {.status = host::Reply::Status::kFailed, .content = error.what()};
      }
    }
    wait = {text("Loading ", name_), reply_->progress / bytes_};
    if (reply_->status == host::Reply::Status::kFailed) {
      wait.error = text("Could not load ", name_, ": ", reply_->content, '.');
      wait.retry = [this] { reply_.reset(); };
    }
    return nullptr;
  }

 private:
  std::string name_;
  std::string path_;
  double bytes_ = 1;
  Parser parse_;
  host::Promise reply_;
  std::unique_ptr<T> value_;
};

}  // namespace tw
