#pragma once

#include <functional>

#include "shared/base/error.hpp"
#include "web/app/host.hpp"

namespace tw {

/// Why something that was asked for is not there.
struct Wait {
  std::string what;  // "Loading the model"
  double progress = 0;
  std::string error;  // if it is not coming
  std::function<void()> retry;
};

/// A file that is parsed, and if need be downloaded, when it is first asked for. Copies share the result.
template <typename T>
class Resource {
 public:
  using Parser = std::function<std::shared_ptr<const T>(const std::string&)>;

  Resource() = default;
  /// A file of the site.
  Resource(std::string name, Host& host, std::string path, double bytes, Parser parse)
      : slot_(new Slot{std::move(name), std::move(parse), nullptr, &host, std::move(path), bytes}) {}
  Resource(std::string name, std::shared_ptr<const Document> document, Parser parse)
      : slot_(new Slot{std::move(name), std::move(parse), std::move(document)}) {}

  bool exists() const { return slot_ != nullptr; }
  /// Null for a file of the site.
  std::shared_ptr<const Document> document() const { return slot_ ? slot_->document : nullptr; }

  /// Null until it is there, and then `wait` says why.
  std::shared_ptr<const T> get(Wait& wait) const {
    Slot& slot = *slot_;
    if (slot.value) return slot.value;
    if (!slot.reply)
      slot.reply = slot.document ? std::make_shared<Reply>(Reply{Reply::Status::kArrived})
                                 : slot.host->download(slot.path);
    if (slot.reply->status == Reply::Status::kArrived) {
      try {
        slot.value = slot.parse(slot.document ? slot.document->content : slot.reply->content);
        slot.reply.reset();
        return slot.value;
      } catch (const InputError& error) {
        *slot.reply = {.status = Reply::Status::kFailed, .content = error.what()};
      }
    }
    wait = {text("Loading ", slot.name), slot.reply->progress / slot.bytes};
    if (slot.reply->status == Reply::Status::kFailed) {
      wait.error = text("Could not load ", slot.name, ": ", slot.reply->content, '.');
      if (!slot.document) wait.retry = [failed = slot_] { failed->reply.reset(); };
    }
    return nullptr;
  }

 private:
  struct Slot {
    std::string name;
    Parser parse;
    std::shared_ptr<const Document> document;
    Host* host = nullptr;
    std::string path;
    double bytes = 1;
    Promise reply;
    std::shared_ptr<const T> value;
  };

  std::shared_ptr<Slot> slot_;
};

}  // namespace tw
