// The list of lessons, and the bar that leads through one.
#include <algorithm>

#include "web/views/parts.hpp"
#include "web/views/screens.hpp"
#include "web/widgets/input.hpp"

namespace tw {
namespace {

constexpr float kButtonsWidth = 178;

void stepButtons(App& app, const LessonBar& bar, ui::Row& row) {
  // Page Up and Page Down are what a presenter's clicker sends.
  const auto clicked = [&](ImGuiKey key) { return app.state.presenting && ui::shortcut(key); };
  const bool up = clicked(ImGuiKey_PageUp);
  const bool down = clicked(ImGuiKey_PageDown);
  if ((row.button("Back", ui::enabledIf(bar.step > 0)) || up) && bar.step > 0)
    showStep(app, app.state.lesson, bar.step - 1);
  if (!row.button(bar.atEnd() ? "Finish" : "Next", ui::Look::kChosen, "Next") && !down) return;
  if (bar.atEnd()) return leaveLesson(app);
  showStep(app, app.state.lesson, bar.step + 1);
}

}  // namespace

void show(App& app, const LessonsScreen& /*screen*/) {
  announce("Lessons");
  ui::say("Lessons", ui::Font::kTitle);
  ui::hint("A few minutes each. Every step is the live page, so change anything you like along the way.");
  for (const auto& listed : app.library.lessons) {
    ImGui::Dummy({});
    ImGui::PushID(listed.name.c_str());
    if (ui::Row().button(listed.title)) showStep(app, listed.name, 0);
    ImGui::PopID();
    if (!listed.summary.empty()) ui::say(listed.summary, ui::Font::kBody, ui::kFaintInk);
  }
  ui::section("For teachers");
  if (!app.lessonBar) ui::Row().toggle("Large type", app.state.presenting);
  ui::hint(
      "A lesson is a small JSON file of sentences and links copied from this page. Edit the template and "
      "drop it here.");
  if (ui::Row().button("Save a template")) app.host.save("lesson.json", lessonTemplate());
}

void show(App& app, const LessonBar& bar) {
  // Beside the words where there is room, which leaves more height for what they are about.
  const bool beside = ImGui::GetContentRegionAvail().x > 600;
  if (!ImGui::BeginTable("lesson", beside ? 2 : 1, ImGuiTableFlags_SizingStretchSame)) return;
  if (beside) {
    ImGui::TableSetupColumn("words", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("buttons", ImGuiTableColumnFlags_WidthFixed, kButtonsWidth);
  }
  ImGui::TableNextColumn();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 3});
  if (bar.lesson) {
    ui::say(text(bar.lesson->title, " · ", bar.step + 1, " of ", bar.lesson->steps.size()), ui::Font::kSmall,
            ui::kAccent);
    ui::say(bar.lesson->steps[bar.step].words);
  } else {
    showWait(bar.wait);
  }
  ImGui::TableNextColumn();
  ui::Row row;
  if (bar.lesson) stepButtons(app, bar, row);
  row.toggle("Large type", app.state.presenting);
  if (row.button("Leave")) leaveLesson(app);
  ImGui::PopStyleVar();
  ImGui::EndTable();
}

}  // namespace tw
