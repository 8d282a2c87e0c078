#include <algorithm>
#include <cmath>

#include "web/views/gamepad.hpp"
#include "web/views/parts.hpp"
#include "web/views/scene.hpp"
#include "web/views/screens.hpp"
#include "web/widgets/input.hpp"
#include "web/widgets/pictures.hpp"

namespace tw {
namespace {

constexpr std::array kRacerColours{rgb(0x5fdcbc), rgb(0x8fb8ff), rgb(0xff9fb0),
                                   rgb(0xd9b3ff), rgb(0xe6e6e6), ui::kAccent};
constexpr std::array<std::string_view, kActions> kActionNames{"right", "right, jump", "stay",
                                                              "jump",  "left",        "left, jump"};

/// The scene follows the last: the visitor, or else whoever is furthest of those still going.
std::vector<Figure> figuresOf(const Match& match, bool playing) {
  const auto figure = [&](const Racer& racer) {
    return Figure{racer.at(match.tick() - 1), racer.at(match.tick())};
  };
  std::vector<Figure> all;
  for (const Racer& racer : match.racers()) {
    all.push_back(figure(racer));
    if (playing || match.racers().size() > 1) all.back().tag = text(all.size());
    all.back().colour = kRacerColours[all.size() - 1];
  }
  if (playing || all.empty()) {
    all.push_back(figure(match.visitor()));
    if (all.size() > 1) std::tie(all.back().tag, all.back().colour) = std::pair("you", ui::kAccent);
    return all;
  }
  all.push_back(std::ranges::max(
      all, {}, [](const Figure& each) { return std::pair(each.now.fate == Fate::kPlaying, each.now.x); }));
  all.back().tag.clear();
  return all;
}

/// What the agent saw at its last decision, and the chances that it gave each action.
void showMind(const Match& match, const Racer& racer, Colour colour) {
  const int decision =
      std::min(match.tick() / kTicksPerDecision, static_cast<int>(racer.recording.actions.size()) - 1);
  const Player& player = racer.at(decision * kTicksPerDecision);
  const Level& level = match.simulation().level();
  const auto shoot = [&] {
    std::array<std::uint8_t, kCameraPixels> shades{};
    Camera(match.simulation().game()).shoot(level, player, shades);
    Image image{kCameraWidth, kCameraHeight};
    for (const std::uint8_t shade : shades) image.pixels.push_back(rgb(shade * 0x010101));
    return image;
  };
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float height = ui::squat() ? 84 : 96;
  const ImVec2 size =
      ImVec2(kCameraWidth, kCameraHeight) *
      std::clamp((ImGui::GetContentRegionAvail().x - 112) / kCameraWidth, 0.8F, height / kCameraHeight);
  ImGui::Image(pictures().textureOf(text(stateHash({&player, 1}), level.tiles), shoot).id(), size);
  for (int action = 0; action < kActions; ++action) {
    const int chance = racer.recording.percentages[decision * kActions + action];
    const ImVec2 left = corner + ImVec2(size.x + 6, static_cast<float>(action) * height / kActions);
    ImGui::GetWindowDrawList()->AddRectFilled(
        left, left + ImVec2(static_cast<float>(chance), height / kActions - 1), ui::faded(colour, 80), 2);
    ui::write(left + ImVec2(2, 0), text(chance, "% ", kActionNames[action]), ui::Font::kSmall,
              action == racer.recording.actions[decision] ? ui::kInk : ui::kFaintInk);
  }
  ImGui::SetCursorScreenPos(corner);
  ImGui::Dummy({size.x, height});
}

void showRacers(const Match& match, bool minds) {
  const std::vector<Racer>& racers = match.racers();
  const int across = std::clamp(static_cast<int>(ImGui::GetContentRegionAvail().x / 190), 1,
                                static_cast<int>(racers.size()));
  if (!ImGui::BeginTable("racers", across, ImGuiTableFlags_SizingStretchSame)) return;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 2});
  for (const Racer& racer : racers) {
    const std::size_t number = &racer - racers.data();
    ImGui::TableNextColumn();
    ui::say(text(number + 1, ". ", racer.label), ui::Font::kSmall, kRacerColours[number]);
    ui::say(racer.status(match.tick()), ui::Font::kStrong);
    if (!match.running())
      ui::record().announcement += text(' ', racer.label, ": ", racer.status(match.tick()), '.');
    if (minds && !racer.recording.percentages.empty()) showMind(match, racer, kRacerColours[number]);
  }
  ImGui::PopStyleVar();
  ImGui::EndTable();
}

void buttons(App& app, ui::Row& row, Match& match) {
  MatchSetup& setup = app.state.match;
  const bool again = ui::shortcut(ImGuiKey_R);
  const bool racing = !setup.racers.empty();
  if (setup.playing) {
    if (row.button("Restart") || again) match.restart(setup);
    if (racing && row.button("Just watch")) setup.playing = false;
  } else {
    if (row.button(racing ? "Race them" : "Play again") || (again && (!racing || !setup.runs.empty())))
      setup.playing = true;
    const bool ended = match.tick() >= match.lastTick();
    if (ended && row.button("Replay", ui::Look::kPlain, "Pause")) match.restart(setup);
    if (!ended && row.button(setup.pausedAt ? "Go on" : "Pause", ui::Look::kPlain, "Pause"))
      setup.pausedAt = setup.pausedAt ? std::nullopt : std::optional(match.tick());
    if (again && !setup.playing) match.restart(setup);
  }
  if (!racing && row.button("Show me")) setup = {.racers = {text(kSolution)}, .runs = setup.runs};
}

}  // namespace

void showControls(App& app, const MatchScreen& screen) {
  MatchSetup& setup = app.state.match;
  ui::section("Racers");
  for (const Racer& racer : screen.match->racers()) {
    if (racer.isPerson) continue;
    const bool removable = setup.racers.size() > 1;
    if (ui::Row().button(racer.label + "  ×", ui::enabledIf(removable), "Remove " + racer.label))
      std::erase(setup.racers, racer.name);
  }
  std::vector<std::string> labels;
  for (const auto& [name, label] : screen.others) labels.push_back(label);
  if (!labels.empty()) {
    if (const auto picked = ui::Row().menu("Add", "Add", labels))
      setup.racers.push_back(screen.others[*picked].first);
  }
  ui::section("Luck");
  if (ui::Row().button("Another episode")) ++setup.episode;
  ui::hint(
      "An agent sees only its grey picture. Ten times a second it samples one of six actions, with the "
      "chances "
      "shown.");
}

void show(App& app, const MatchScreen& screen, const Window& window) {
  MatchSetup& setup = app.state.match;
  ui::Row row;
  if (row.button("Stop") || ui::shortcut(ImGuiKey_Escape)) return startMatch(app, {});
  if (!screen.match) return showWait({.error = "This level has no start to play from."});
  Match& match = *screen.match;
  if (const Racer* awaited = match.awaited()) return showWait(awaited->wait);
  const bool playing = setup.playing;
  const std::string headline = match.headline(setup);
  // A player's fingers are still on the keys for a moment after the goal.
  if (!playing && !setup.runs.empty()) fromKeys();
  buttons(app, row, match);
  row.place(230);
  ImGui::AlignTextToFramePadding();
  ui::part("result", [&] { ui::say(headline, ui::Font::kStrong); });
  announce(playing           ? "Playing. Arrow keys move, Space jumps, Escape stops."
           : match.running() ? ""
                             : headline);

  const auto& racers = match.racers();
  const bool listed = !racers.empty() && (playing || racers.size() > 1 || !racers.front().isPerson);
  const bool minds = !playing && std::ranges::any_of(racers, [](const Racer& racer) {
    return !racer.recording.percentages.empty();
  });
  const float forRacers = !listed || (playing && ui::squat())
                              ? 0
                              : (minds ? 146.F : 48.F) * (ui::narrow() && !ui::squat() ? 1.6F : 1);
  const float below = playing ? gamepadHeight() : ui::squat() ? 0 : ImGui::GetFrameHeightWithSpacing();
  const ImVec2 room(ImGui::GetContentRegionAvail().x,
                    ImGui::GetWindowHeight() - ImGui::GetCursorPosY() - ImGui::GetStyle().WindowPadding.y);
  const std::vector<Figure> figures = figuresOf(match, playing);
  drawScene(*screen.entry, match.simulation().level(), match.simulation().things(figures.back().now), figures,
            match.fraction(), {room.x, std::max(room.y - below - forRacers, room.y * 0.38F)});
  const Controls controls = playing ? gamepad(window, *screen.entry->game) : Controls{};
  if (listed) ui::part("racers", [&] { showRacers(match, minds); });
  if (float seconds = static_cast<float>(match.tick()) / kTicksPerSecond;
      !playing &&
      ui::slider("Seconds", seconds, 0, static_cast<float>(match.lastTick()) / kTicksPerSecond, 2))
    setup.pausedAt = static_cast<int>(std::lround(seconds * kTicksPerSecond));
  match.advance(setup, ImGui::GetIO().DeltaTime, controls);
  ui::animating() |= match.running();
}

}  // namespace tw
