// A lesson is a list of steps, each some words and a live state of the page.
#pragma once

#include "shared/link/link.hpp"

namespace tw {

struct LessonStep {
  std::string words;
  AppState state;
  std::vector<std::string> subjects;  // the parts of the page that it is about, by name
};

struct Lesson {
  std::string title;
  std::string summary;
  std::vector<LessonStep> steps;
};

Lesson parseLesson(std::string_view document, std::string_view source);

}  // namespace tw
