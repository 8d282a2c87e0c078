// The list of lessons, and the bar that leads through one.
#include <algorithm>

#include "web/views/parts.hpp"
#include "web/views/view.hpp"

namespace tw {
namespace {

class LessonsView : public View {
 public:
  using View::View;

  bool hasControls() const override { return false; }

  void content() override {
    app.announcement = "Lessons";
    ui::say("Lessons", ui::Font::kTitle);
    ui::hint("A few minutes each. Every step is the live page, so change anything you like along the way.");
    for (auto& listed : app.library.lessons) {
      ImGui::Dummy({});
      if (ui::Row().button(listed.title)) starting_ = &listed;
      ui::say(listed.summary, ui::Font::kBody, ui::kFaintInk);
      if (starting_ != &listed) continue;
      const Lesson* lesson = listed.file.get(app.wait);
      if (lesson == nullptr) {
        showWait(app.wait);
        continue;
      }
      starting_ = nullptr;
      state.lesson = listed.name;
      state.ownLesson.clear();
      showStep(app, *lesson, 0);
    }
    ui::section("For teachers");
    ui::Row().toggle("Large type", state.presenting);
    ui::hint(
        "A lesson is a small JSON file of sentences and links copied from this page. Edit the template and "
        "drop it here.");
    if (ui::Row().button("Save a template")) host::save("lesson.json", templateText());
  }

 private:
  static std::string templateText() {
    return text(R"({
  "format": "tilewright-lesson",
  "version": 1,
  "title": "My lesson",
  "summary": "One sentence about it.",
  "steps": [
    { "say": "Set up any view, press Share, and paste the link as what to show.", "show": ")",
                toLink({}), R"(" },
    { "say": "Settings can also be written out.", "show": "game=cave&features=3" }
  ]
}
)");
  }

  Listed<Lesson>* starting_ = nullptr;
};

}  // namespace

std::unique_ptr<View> makeLessonsView(App& app) { return std::make_unique<LessonsView>(app); }

void showStep(App& app, const Lesson& lesson, int step) {
  AppState next = lesson.steps[step].state;
  next.lesson = app.state.lesson;
  next.ownLesson = app.state.ownLesson;
  next.presenting = app.state.presenting;
  next.step = step;
  app.jumpTo(std::move(next));
}

const Lesson* LessonBar::find(App& app, Wait& wait) {
  const AppState& state = app.state;
  try {
    if (state.ownLesson.empty()) {
      const auto found = std::ranges::find(app.library.lessons, state.lesson, &Listed<Lesson>::name);
      if (found == app.library.lessons.end()) refuse("This site has no lesson called '", state.lesson, "'.");
      return found->file.get(wait);
    }
    if (ownText_ != state.ownLesson) own_ = parseLesson(state.ownLesson, "This lesson");
    ownText_ = state.ownLesson;
    return &own_;
  } catch (const InputError& error) {
    wait = {.error = error.what()};
    return nullptr;
  }
}

void LessonBar::draw(App& app) {
  AppState& state = app.state;
  Wait wait;
  const Lesson* lesson = find(app, wait);
  ui::Row row;
  bool leaving = false;
  if (lesson == nullptr) {
    showWait(wait);
  } else {
    const int last = static_cast<int>(lesson->steps.size()) - 1;
    const int step = std::min(state.step, last);
    ui::say(text(lesson->title, " · ", step + 1, " of ", last + 1), ui::Font::kSmall, ui::kAccent);
    ui::say(lesson->steps[step].words);
    spoken = lesson->steps[step].words + " ";
    // Page Up and Page Down are what a presenter's clicker sends.
    const auto clicked = [&](ImGuiKey key) { return state.presenting && ImGui::IsKeyPressed(key, false); };
    if ((row.button("Back", ui::enabledIf(step > 0)) || clicked(ImGuiKey_PageUp)) && step > 0)
      showStep(app, *lesson, step - 1);
    if (row.button(step == last ? "Finish" : "Next", ui::Look::kChosen, "Next") ||
        clicked(ImGuiKey_PageDown)) {
      leaving = step == last;
      if (!leaving) showStep(app, *lesson, step + 1);
    }
  }
  row.toggle("Large type", state.presenting);
  if (row.button("Leave") || leaving) app.jumpTo({.page = Page::kLessons, .presenting = state.presenting});
}

}  // namespace tw
