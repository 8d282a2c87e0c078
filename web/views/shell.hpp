#pragma once

#include "web/views/view.hpp"

namespace tw {

/// The frame round the views: tabs, panels, notices, and the address bar.
class Shell {
 public:
  Shell(std::string_view catalog, std::string regularFont, std::string mediumFont, bool mac);

  /// Returns whether another frame is needed.
  bool frame();
  void openLink(const std::string& fragment);
  void openFile(const std::string& name, std::string content);
  void restoreGraphics();
  /// A download or a draw has come in.
  void arrived() { arrived_ = true; }
  App& app() { return app_; }
  const std::string& linkError() const { return linkError_; }
  float zoom() const;

 private:
  bool openAddedFiles();
  View& currentView();
  void topBar();
  void tabs(ui::Row& row);
  void body();
  void notice();
  void updateAddress();

  Window window_;
  App app_;
  std::array<std::unique_ptr<View>, 5> views_;  // by Page
  std::unique_ptr<View> play_;
  std::unique_ptr<View> race_;
  LessonBar lessonBar_;
  std::string linkError_;
  std::optional<AppState> inAddress_;  // nothing until the address has been tidied after opening a link
  std::string announced_;
  std::string noticed_;
  double noticeTime_ = 0;
  bool sheetOpen_ = false;
  int framesOwed_ = 0;
  bool arrived_ = false;
};

}  // namespace tw
