// The list of lessons, and the bar that leads through one over any screen.
#pragma once

#include "web/app/library.hpp"

namespace tw {

class App;

struct LessonsScreen {};

struct LessonBar {
  std::shared_ptr<const Lesson> lesson;  // null while `wait` says why
  Wait wait;
  int step = 0;

  bool atEnd() const { return step + 1 == std::ssize(lesson->steps); }
};

/// Whether the state names a step and nothing else, and so stands for that step's own state.
bool awaitsStep(const AppState& state);
/// Nothing outside a lesson.
std::optional<LessonBar> followLesson(App& app);
void showStep(App& app, std::string lesson, int step);
void leaveLesson(App& app);
std::string lessonTemplate();

}  // namespace tw
