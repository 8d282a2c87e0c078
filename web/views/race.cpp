// Agents racing on the state's level, with what each sees and wants to do. The visitor can join in.
#include <algorithm>

#include "web/views/gamepad.hpp"
#include "web/views/parts.hpp"
#include "web/views/scene.hpp"
#include "web/views/view.hpp"

namespace tw {
namespace {

constexpr std::array kRacerColours{rgb(0x5fdcbc), rgb(0x8fb8ff), rgb(0xff9fb0), rgb(0xd9b3ff)};
constexpr std::array<std::string_view, kActions> kActionNames{"right", "right, jump", "stay",
                                                              "jump",  "left",        "left, jump"};
constexpr float kPanelHeight = 170;

Player at(const Racer& racer, int tick) {
  return racer.states[std::clamp<int>(tick, 0, static_cast<int>(racer.states.size()) - 1)];
}

class RaceView : public View {
 public:
  using View::View;

  void prepare() override {
    entry_ = app.game();
    const Level* level = entry_ == nullptr ? nullptr : app.level(*entry_);
    wait_ = app.wait.error.empty() ? Wait{.error = "This link has no level to race on."} : app.wait;
    if (level == nullptr) {
      simulation_.reset();
      return;
    }
    const bool resumed = std::exchange(lastFrame_, ImGui::GetFrameCount()) >= ImGui::GetFrameCount() - 1;
    if (app.race.follow(*entry_, *level, state.editing) || !resumed || !simulation_) {
      simulation_ = std::make_unique<Simulation>(entry_->game, withOneStart(entry_->game, *level));
      restart();
    }
  }

  void controls() override {
    if (!simulation_) return;
    std::vector<std::string>& racers = state.editing.racers;
    ui::section("Racers");
    for (std::size_t i = 0; i < racers.size(); ++i) {
      if (ui::Row().button(racerLabel(*entry_, racers[i]) + "  ×", ui::Look::kPlain,
                           text("Remove racer ", i + 1)) &&
          racers.size() > 1)
        racers.erase(racers.begin() + static_cast<std::ptrdiff_t>(i));
    }
    std::vector<std::string> names{text(kRunAndJumpArm), text(kSearchArm)};
    for (const ModelEntry& agent : entry_->agents) {
      if (agent.listed) names.push_back(agent.name());
    }
    std::erase_if(names, [&](const std::string& name) { return std::ranges::count(racers, name) > 0; });
    std::vector<std::string> labels(names.size());
    std::ranges::transform(names, labels.begin(),
                           [&](const std::string& name) { return racerLabel(*entry_, name); });
    if (racers.size() < Race::kMostRacers) {
      if (const auto picked = ui::Row().menu("Add", "Add", labels)) racers.push_back(names[*picked]);
    }
    ui::section("Luck");
    if (ui::Row().button("Another episode")) ++state.editing.episode;
    ui::hint(
        "An agent sees only its grey picture. Ten times a second it draws one of six actions, with the "
        "chances shown.");
  }

  void content() override {
    ui::Row row;
    if (row.button("Stop") || ImGui::IsKeyPressed(ImGuiKey_Escape)) state.editing.racers.clear();
    if (!simulation_) return showWait(wait_);
    const std::vector<Racer>& racers = app.race.racers();
    if (!app.race.ready())
      return showWait(
          std::ranges::find_if(racers, [](const Racer& racer) { return racer.states.empty(); })->wait);
    if (row.button("Restart") || ImGui::IsKeyPressed(ImGuiKey_R)) restart();
    if (row.button("Race them", ui::chosenIf(joined_))) {
      joined_ = !joined_;
      restart();
    }
    int end = 0;
    for (const Racer& racer : racers) end = std::max(end, racer.states.back().ticks);
    if (joined_) {
      row.place(120);
      ImGui::AlignTextToFramePadding();
      ui::say(running_ || tick_ > 0 ? "You: " + describe(you_.now, 2) : "The race starts when you move.",
              ui::Font::kStrong);
    } else {
      timeControls(row, end);
    }

    const float below = joined_ ? gamepadHeight() + 50 : (ui::narrow() ? 1.6F : 1) * kPanelHeight;
    drawScene(app, *entry_, *simulation_, figures(), running_ ? clock_.fraction() : 1,
              ImGui::GetContentRegionAvail() - ImVec2(0, below));
    advance(joined_ ? gamepad(app.window, true) : Controls{}, end);
    panels();
  }

 private:
  void restart() {
    tick_ = 0;
    clock_ = {};
    running_ = !joined_;
    you_ = {simulation_->spawn(), simulation_->spawn(), "you", ui::kAccent};
  }

  void timeControls(ui::Row& row, int end) {
    if (row.button(running_ ? "Pause" : "Go on", ui::enabledIf(tick_ < end), "Pause")) running_ = !running_;
    float seconds = static_cast<float>(tick_) / kTicksPerSecond;
    if (!ui::slider("Seconds", seconds, 0, static_cast<float>(end) / kTicksPerSecond, 2)) return;
    tick_ = static_cast<int>(std::lround(seconds * kTicksPerSecond));
    running_ = false;
  }

  /// The view follows the last: the visitor, or else whoever is furthest of those still going.
  std::vector<Figure> figures() const {
    std::vector<Figure> all;
    for (const Racer& racer : app.race.racers())
      all.push_back(
          {at(racer, tick_ - 1), at(racer, tick_), text(all.size() + 1), kRacerColours[all.size()]});
    Figure followed = std::ranges::max(all, {}, [](const Figure& figure) {
      return std::pair(figure.now.fate == Fate::kPlaying, figure.now.x);
    });
    followed.tag.clear();
    all.push_back(joined_ ? you_ : followed);
    return all;
  }

  void advance(Controls controls, int end) {
    running_ = (running_ || controls.any()) &&
               (tick_ < end || (joined_ && you_.now.fate == Fate::kPlaying && tick_ < kTimeLimit));
    for (int due = running_ ? clock_.advance() : 0; due > 0; --due) {
      ++tick_;
      you_.before = you_.now;
      if (joined_) simulation_->step(you_.now, controls);
    }
  }

  void panels() {
    const std::vector<Racer>& racers = app.race.racers();
    const int across = std::clamp(static_cast<int>(ImGui::GetContentRegionAvail().x / 235), 1,
                                  static_cast<int>(racers.size()));
    if (!ImGui::BeginTable("racers", across, ImGuiTableFlags_SizingStretchSame)) return;
    for (const Racer& racer : racers) {
      const std::size_t number = &racer - racers.data();
      const Player player = at(racer, tick_);
      const bool stranded = player.fate == Fate::kPlaying && tick_ >= racer.states.back().ticks;
      const std::string status = stranded ? "Did not finish" : describe(player, 2);
      ImGui::TableNextColumn();
      ui::say(text(number + 1, ". ", racer.label), ui::Font::kSmall, kRacerColours[number]);
      ui::say(status, ui::Font::kStrong);
      if (!running_) app.announcement += text(racer.label, ": ", status, ". ");
      if (!joined_ && !racer.recording.percentages.empty()) mind(racer, kRacerColours[number]);
    }
    ImGui::EndTable();
  }

  /// What the agent saw at its last decision, and the chances that it gave each action.
  void mind(const Racer& racer, Colour colour) {
    const int decision =
        std::min(tick_ / kTicksPerDecision, static_cast<int>(racer.recording.actions.size()) - 1);
    const Player player = at(racer, decision * kTicksPerDecision);
    const Level& level = simulation_->level();
    const auto shoot = [&] {
      std::array<std::uint8_t, kCameraPixels> shades{};
      Camera(entry_->game).shoot(level, player, shades);
      Image image{kCameraWidth, kCameraHeight};
      for (const std::uint8_t shade : shades) image.pixels.push_back(rgb(shade * 0x010101));
      return image;
    };
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size = ImVec2(kCameraWidth, kCameraHeight) * 1.5F;
    ImGui::Image(app.pictures.textureOf(text(stateHash({&player, 1}), level.tiles), shoot), size);
    for (int action = 0; action < kActions; ++action) {
      const int chance = racer.recording.percentages[decision * kActions + action];
      const ImVec2 left = corner + ImVec2(size.x + 6, static_cast<float>(action) * size.y / kActions);
      ImGui::GetWindowDrawList()->AddRectFilled(
          left, left + ImVec2(static_cast<float>(chance), size.y / kActions - 1), ui::faded(colour, 80), 2);
      ui::write(left + ImVec2(2, 0), text(chance, "% ", kActionNames[action]), ui::Font::kSmall,
                action == racer.recording.actions[decision] ? ui::kInk : ui::kFaintInk);
    }
  }

  GameEntry* entry_ = nullptr;
  Wait wait_;
  std::unique_ptr<Simulation> simulation_;
  Figure you_;
  TickClock clock_;
  int tick_ = 0;
  bool running_ = false;
  bool joined_ = false;
  int lastFrame_ = -2;
};

}  // namespace

std::unique_ptr<View> makeRaceView(App& app) { return std::make_unique<RaceView>(app); }

}  // namespace tw
