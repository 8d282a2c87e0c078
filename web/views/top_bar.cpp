#include <algorithm>

#include "web/app/navigation.hpp"
#include "web/app/sharing.hpp"
#include "web/platform/browser.hpp"
#include "web/views/parts.hpp"
#include "web/views/screens.hpp"

namespace tw {
namespace {

constexpr std::array<std::string_view, 6> kTabs{"Gallery",     "Level", "Compare",
                                                "Experiments", "Learn", "My work"};
constexpr float kRoomyBrand = 294;  // so that the tabs stand over the content

std::string_view labelOf(Page page) {
  return page == Page::kResults && ui::narrow() ? "Results" : kTabs[static_cast<int>(page)];
}

void tab(App& app, ui::Row& row, Page page) {
  const bool current = page == app.state.page && app.linkError.empty();
  const ui::Look unchosen = page == Page::kWork ? ui::Look::kPlain : ui::Look::kQuiet;
  if (row.button(labelOf(page), current ? ui::Look::kChosen : unchosen, kTabs[static_cast<int>(page)]))
    showPage(app, page);
}

void tabs(App& app, ui::Row& row) {
  for (int page = 0; page < static_cast<int>(Page::kWork); ++page) tab(app, row, static_cast<Page>(page));
}

float widthOf(std::initializer_list<std::string_view> labels) {
  float width = 0;
  for (const std::string_view label : labels)
    width += label.empty() ? 0 : ui::buttonWidth(label) + ImGui::GetStyle().ItemSpacing.x;
  return width;
}

}  // namespace

void showTopBar(App& app, bool withControlsButton) {
  const bool tight = ImGui::GetIO().DisplaySize.x < 1060;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {tight ? 7.F : 11.F, ImGui::GetStyle().FramePadding.y});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {tight ? 4.F : 6.F, 6});
  const float room = ImGui::GetContentRegionAvail().x;
  const float forTabs = widthOf({kTabs[0], kTabs[1], kTabs[2], labelOf(Page::kResults), kTabs[4]});
  const float forButtons = widthOf({withControlsButton ? "Controls" : "", "My work", "Open", "Share"});
  const bool oneRow = forTabs + forButtons + 8 <= room;
  const float spare = room - forButtons - (oneRow ? forTabs : 0) - 8;
  const ui::Font style = spare > 120 ? ui::Font::kTitle : ui::Font::kStrong;
  const ImVec2 brand = ui::measure("Tilewright", style);
  if (spare > brand.x)
    ui::write(ImGui::GetCursorScreenPos() + ImVec2(0, std::floor((ImGui::GetFrameHeight() - brand.y) / 2)),
              "Tilewright", style);
  const float forBrand = spare > kRoomyBrand
                             ? kRoomyBrand
                             : std::clamp(spare > brand.x ? brand.x + 12 : 0, 0.F, std::max(0.F, spare));
  ui::Row row;
  row.place(0);
  ImGui::Dummy({forBrand, 1});
  if (oneRow) tabs(app, row);
  row.place(0);
  ImGui::Dummy({std::max(0.F, ImGui::GetContentRegionAvail().x - forButtons - 1), 1});
  if (withControlsButton) row.toggle("Controls", app.state.controls);
  tab(app, row, Page::kWork);
  if (row.button("Open")) browser::chooseFiles();
  if (row.button("Share", ui::enabledIf(app.linkError.empty() && app.site.added.empty())))
    app.attempt([&] { share(app); });
  if (ui::Row second; !oneRow) tabs(app, second);
  ImGui::PopStyleVar(2);
}

}  // namespace tw
