// The way out to the browser. host.mjs is the other side.
#pragma once

#include "web/app/host.hpp"

namespace tw {

class Browser : public Host {
 public:
  Promise download(const std::string& path) override;
  Promise run(const std::string& modelHash, std::string_view onnx, const Job& job) override;
  Promise copy(const std::string& text) override;
  Promise store(std::span<const Document> put, std::span<const std::string> removedKeys) override;
  void save(const std::string& name, std::string_view bytes) override;
  void savePng(const std::string& name, const Image& image) override;
  void setAddress(const std::string& fragment, bool newEntry) override;
  std::string siteAddress() override;
  std::int64_t now() override;
  void wakeIn(int milliseconds) override;
};

/// What only views and widgets need.
namespace browser {

/// Where JavaScript delivers an answer; null if nobody is waiting for it.
Promise promised(int id);
bool anyWaiting();

void chooseFiles();
/// The browser's own text prompt, which brings up a phone's keyboard.
std::string ask(const std::string& question, const std::string& answer);
/// Puts text in the live region that screen readers speak.
void announce(const std::string& text);
void keepOfflineCopy(bool keep);

/// One line in the browser's own fonts, `height` pixels high: its width, and its picture in white.
float measureText(std::string_view line, float height, bool bold);
Image drawText(std::string_view line, float height, bool bold);

}  // namespace browser
}  // namespace tw
