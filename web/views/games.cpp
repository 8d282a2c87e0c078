// The picker: a picture and a line for each game, and the rules of the current one.
#include "web/app/navigation.hpp"
#include "web/views/parts.hpp"
#include "web/views/screens.hpp"
#include "web/widgets/input.hpp"

namespace tw {
namespace {

bool cardPressed(const GameEntry& entry, bool current) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  const ImVec2 size(width, std::floor(width * 0.55F));
  const bool pressed = ui::hotspot(entry.game->title, size);
  const bool marked = current || ImGui::IsItemHovered();
  drawGamePicture(entry, corner, size);
  if (marked) ImGui::GetWindowDrawList()->AddRect(corner, corner + size, ui::kAccent, 0, 0, 3);
  ui::say(entry.game->title, ui::Font::kStrong, current ? ui::kAccent : ui::kInk);
  if (!entry.game->summary.empty()) ui::hint(entry.game->summary);
  return pressed;
}

}  // namespace

void show(App& app, const GamesScreen& screen) {
  announce("Choose a game");
  ui::Row row;
  if (row.button("Back") || ui::shortcut(ImGuiKey_Escape)) app.state.choosingGame = false;
  row.place(160);
  ui::say("Choose a game", ui::Font::kTitle);
  const int across = std::clamp(static_cast<int>(ImGui::GetContentRegionAvail().x / 240), 2, 5);
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {6, 8});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 3});
  if (ImGui::BeginTable("games", across, ImGuiTableFlags_SizingStretchSame)) {
    for (const GameEntry& entry : app.library.games) {
      ImGui::TableNextColumn();
      ImGui::PushID(entry.game->name.c_str());
      if (cardPressed(entry, &entry == screen.current)) {
        if (&entry != screen.current) switchGame(app, entry);
        app.state.choosingGame = false;
      }
      ImGui::PopID();
    }
    ImGui::EndTable();
  }
  ImGui::PopStyleVar(2);
  if (screen.current != nullptr) showRules(*screen.current->game);
}

}  // namespace tw
