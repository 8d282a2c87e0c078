#pragma once

#include "web/app/app.hpp"
#include "web/widgets/controls.hpp"

namespace tw {

/// One page of the studio. Each frame calls prepare(), then controls() and content().
class View {
 public:
  explicit View(App& shared) : app(shared), state(shared.state) {}
  virtual ~View() = default;

  /// Gathers what the state names, without drawing.
  virtual void prepare() {}
  /// The side panel; on a phone, a sheet at the bottom.
  virtual void controls() {}
  virtual bool hasControls() const { return true; }
  virtual void content() = 0;

 protected:
  /// True once after each jump to a state from elsewhere.
  bool jumped() { return std::exchange(jumpsSeen_, app.jumps()) != app.jumps(); }

  App& app;
  AppState& state;

 private:
  int jumpsSeen_ = -1;
};

std::unique_ptr<View> makeGalleryView(App& app);
std::unique_ptr<View> makeLevelView(App& app);
std::unique_ptr<View> makePlayView(App& app);
std::unique_ptr<View> makeRaceView(App& app);
std::unique_ptr<View> makeCompareView(App& app);
std::unique_ptr<View> makeResultsView(App& app);
std::unique_ptr<View> makeLessonsView(App& app);

/// The words and the Back and Next buttons of the lesson in progress.
class LessonBar {
 public:
  void draw(App& app);

  std::string spoken;  // the step's words, for screen readers

 private:
  const Lesson* find(App& app, Wait& wait);

  std::string ownText_;
  Lesson own_;
};

/// Shows step `step` of the lesson that the state names.
void showStep(App& app, const Lesson& lesson, int step);

}  // namespace tw
