#include <cmath>

#include "web/app/navigation.hpp"
#include "web/app/opening.hpp"
#include "web/platform/browser.hpp"
#include "web/views/card_grid.hpp"
#include "web/views/parts.hpp"
#include "web/views/screens.hpp"

namespace tw {
namespace {

std::string megabytes(double bytes) { return fixed(std::ceil(bytes / 1e6), 0); }

void showOfflineCopy(const OfflineCopy& copy) {
  if (copy.status == "unavailable")
    return ui::hint(text("This site cannot be saved for use offline: ", copy.reason, '.'));
  const std::string size = copy.totalBytes > 0 ? text(" (", megabytes(copy.totalBytes), " MB)") : "";
  if (copy.status == "saving") {
    showWait({text("Saving the site: ", megabytes(copy.doneBytes), " of ", megabytes(copy.totalBytes), " MB"),
              copy.doneBytes / std::fmax(1, copy.totalBytes)});
    if (ui::Row().button("Cancel")) browser::keepOfflineCopy(false);
  } else if (copy.status == "saved") {
    ui::say("The whole site is saved in this browser, and works offline.");
    if (ui::Row().button("Remove the offline copy" + size, ui::Look::kPlain, "Remove the offline copy"))
      browser::keepOfflineCopy(false);
  } else {
    if (copy.status == "failed") showWait({.error = text("The site was not saved: ", copy.reason, '.')});
    if (ui::Row().button("Save the site for use offline" + size, ui::Look::kPlain, "Save for offline"))
      browser::keepOfflineCopy(true);
  }
}

void showFile(App& app, const WorkScreen::File& file) {
  const Document& document = *file.document;
  ImGui::PushID(document.key().c_str());
  ui::Row row;
  const bool opens = file.problem.empty() && document.kind != Document::Kind::kLegend;
  if (row.button(file.label, ui::enabledIf(opens), "Show " + file.label)) showDocument(app, document);
  if (file.stored && row.button("Remove", ui::Look::kQuiet, "Remove " + file.label))
    changeWork(app, {.removedKeys = {document.key()}}, "Removed " + file.label);
  if (!file.stored && row.button("Keep", ui::Look::kChosen, "Keep " + file.label))
    app.attempt([&] { changeWork(app, {{document}}, "Replaced " + file.label); });
  row.place(160);
  ImGui::AlignTextToFramePadding();
  ui::hint(file.detail + (file.stored ? "" : " · only in the link that you opened"));
  if (!file.problem.empty()) ui::say(file.problem, ui::Font::kSmall, ui::kBad);
  ImGui::PopID();
}

void showList(App& app, const WorkScreen::Levels& list) {
  const std::string name = text(list.game, ' ', list.source);
  ImGui::PushID(name.c_str());
  ImGui::Dummy({});
  ui::Row row;
  row.place(0);
  ImGui::AlignTextToFramePadding();
  ui::say(list.heading, ui::Font::kStrong);
  if (list.entry != nullptr && row.button("Open as a gallery", ui::Look::kPlain, "Gallery of " + name))
    showSource(app, *list.entry, list.source);
  if (row.button("Remove all", ui::Look::kQuiet, "Remove all " + name)) removeList(app, list);
  if (!list.problem.empty()) ui::say(list.problem, ui::Font::kSmall, ui::kBad);
  if (list.cache) {
    CardGrid({*list.entry, *list.cache, allOf(*list.cache), false, list.source == kEdited, {}, name + ": "})
        .draw(app);
  } else {
    showWait(list.wait);
  }
  ImGui::PopID();
}

}  // namespace

void show(App& app, const WorkScreen& screen) {
  announce("My work");
  ui::say("My work", ui::Font::kTitle);
  if (!app.work.storeError().empty())
    showWait({.error = text("This browser does not store it: ", app.work.storeError(), '.')});
  ui::hint(
      "What you star, edit and open stays in this browser, and is sent nowhere. A browser can clear its "
      "storage, "
      "as Safari does after a week without a visit, so save a file of what matters.");
  ui::Row row;
  if (row.button("Save all to a file", ui::enabledIf(!app.work.all().empty()))) saveWork(app);
  if (row.button("Restore from a file")) browser::chooseFiles();
  if (const std::string deed = app.work.lastDeed();
      !deed.empty() && row.button("Undo: " + deed, ui::Look::kPlain, "Undo"))
    undoWorkChange(app);
  showOfflineCopy(app.offline);
  if (screen.files.empty() && screen.lists.empty())
    ui::say("Nothing here yet. Star or edit a level, or drop a file on this page.");
  if (!screen.files.empty()) ui::section("Files");
  for (const WorkScreen::File& file : screen.files) showFile(app, file);
  for (const WorkScreen::Levels& list : screen.lists) showList(app, list);
}

}  // namespace tw
