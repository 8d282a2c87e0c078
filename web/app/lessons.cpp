#include "web/app/lessons.hpp"

#include <algorithm>

#include "web/app/app.hpp"

namespace tw {
namespace {

AppState namingStep(const AppState& state, std::string lesson, int step) {
  return {
      .lesson = std::move(lesson), .step = step, .presenting = state.presenting, .attached = state.attached};
}

void enterStep(AppState& state, const LessonStep& step) {
  AppState next = step.state;
  next.lesson = state.lesson;
  next.step = state.step;
  next.presenting = state.presenting;
  for (const Document& document : state.attached) {
    if (std::ranges::count(next.attached, document.key(), &Document::key) == 0)
      next.attached.push_back(document);
  }
  state = std::move(next);
}

}  // namespace

bool awaitsStep(const AppState& state) { return state == namingStep(state, state.lesson, state.step); }

std::optional<LessonBar> followLesson(App& app) {
  AppState& state = app.state;
  if (!state.inLesson()) return std::nullopt;
  const Listed<Lesson>* listed = findListed(app.library.lessons, state.lesson);
  if (listed == nullptr) {
    return LessonBar{
        .wait = {.error = text("This site has no lesson called '", state.lesson, "'.",
                               state.lesson.starts_with("file.") ? " Open that file to see it." : "")}};
  }
  app.uses([&] {
    return Ingredient{text("the lesson “", listed->title, "”"), listed->name, listed->file.document()};
  });
  LessonBar bar;
  bar.lesson = listed->file.get(bar.wait);
  if (!bar.lesson) return bar;
  bar.step = std::min(state.step, static_cast<int>(bar.lesson->steps.size()) - 1);
  if (awaitsStep(state)) enterStep(state, bar.lesson->steps[bar.step]);
  return bar;
}

void showStep(App& app, std::string lesson, int step) {
  app.go(namingStep(app.state, std::move(lesson), step));
}

void leaveLesson(App& app) { app.go({.page = Page::kLessons, .attached = app.state.attached}); }

std::string lessonTemplate() {
  return text(R"({
  "format": "tilewright-lesson",
  "version": 1,
  "title": "My lesson",
  "summary": "One sentence about it.",
  "steps": [
    { "say": "Set up any view, press Share, and paste the link as what to show.", "show": ")",
              toLink({}), R"(" },
    {
      "say": "Settings can also be written out, and a step can point at parts of the page.",
      "show": "game=cave&features=3",
      "point": "levels"
    }
  ]
}
)");
}

}  // namespace tw
