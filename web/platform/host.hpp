// The app's way out to the browser. main.mjs is the other side.
#pragma once

#include <memory>
#include <string>

#include "shared/render/image.hpp"

namespace tw::host {

/// An answer that is on its way. Dropping it loses interest in it.
struct Reply {
  enum class Status : std::uint8_t { kWaiting, kArrived, kFailed };

  Status status = Status::kWaiting;
  double progress = 0;  // bytes so far for a download; a share of the runtime for a draw
  std::string content;  // or why it failed
};
using Promise = std::shared_ptr<Reply>;

Promise download(const std::string& path);
/// Level text from the Worker, or an agent's recording. `settings` holds the request or the level, as in a
/// link.
Promise draw(const std::string& modelHash, std::string_view onnx, const std::string& settings, int first,
             int count);
/// Where JavaScript delivers an answer; null if nobody is waiting for it.
Promise promised(int id);
bool anyWaiting();

void setAddress(const std::string& fragment, bool newEntry);
std::string siteAddress();
void copy(const std::string& text);
void save(const std::string& name, std::string_view bytes);
void savePng(const std::string& name, const Image& image);
void chooseFiles();
/// The browser's own text prompt, which brings up a phone's keyboard.
std::string ask(const std::string& question, const std::string& answer);
/// Puts text in the live region that screen readers speak.
void announce(const std::string& text);
std::string recall(const std::string& key);
/// False if the browser has no room or forbids it.
bool store(const std::string& key, const std::string& value);

}  // namespace tw::host
