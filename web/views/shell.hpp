#pragma once

#include "web/platform/browser.hpp"
#include "web/views/screens.hpp"

namespace tw {

/// The frame round the views: it lays out the bars, the panel and the notice, and says when to draw again.
class Shell {
 public:
  Shell(std::string_view catalog, std::string regularFont, std::string mediumFont, bool mac);

  /// Returns whether another frame is needed.
  bool frame();
  void restoreGraphics();
  /// Something has changed that was not input.
  void arrived() { arrived_ = true; }
  App& app() { return app_; }
  float zoom() const;

 private:
  void body(const Screen& screen);
  void content(const Screen& screen);
  void speak();

  std::string regularFont_;
  std::string mediumFont_;
  Window window_;
  Browser browser_;
  App app_;
  int picturesRevision_ = 0;
  int visitDrawn_ = 0;
  std::string announced_;
  int framesOwed_ = 0;
  bool arrived_ = false;
};

}  // namespace tw
