#include "shared/model/rollout.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace tw {

int chooseAction(std::span<const float> probabilities, Random& random) {
  float left = random.uniform();
  for (int action = 0; action + 1 < std::ssize(probabilities); ++action) {
    left -= probabilities[action];
    if (left < 0) return action;
  }
  return static_cast<int>(probabilities.size()) - 1;
}

Rollout::Rollout(const Model& agent, std::span<const Level> levels, std::uint32_t seed, int first)
    : camera_(agent.game), call_(agent, static_cast<int>(levels.size())), recordings_(levels.size()) {
  if (!agent.card.can().playing) refuse(agent.card.id(), " makes levels, and does not play them");
  for (const Level& level : levels) {
    episodes_.emplace_back(agent.game, level);
    randoms_.emplace_back(seed, first++);
  }
}

Call* Rollout::next() {
  bool unfinished = false;
  std::array<std::uint8_t, kCameraPixels> pixels{};
  for (std::size_t lane = 0; lane < episodes_.size(); ++lane) {
    Episode& episode = episodes_[lane];
    if (called_ && !episode.over()) {
      const auto probabilities = call_.outputs[0].row(lane);
      Recording& recording = recordings_[lane];
      for (const float share : probabilities)
        recording.percentages.push_back(share > 0 && share <= 1 ? static_cast<int>(std::lround(100 * share))
                                                                : 0);
      episode.act(recording.actions.emplace_back(chooseAction(probabilities, randoms_[lane])));
      recording.finishTicks = episode.finishTicks();
    }
    if (episode.over()) continue;
    camera_.shoot(episode.simulation().level(), episode.player(), pixels);
    std::ranges::transform(pixels, call_.inputs[0].row(lane).begin(),
                           [](std::uint8_t shade) { return kPerShade * static_cast<float>(shade); });
    unfinished = true;
  }
  called_ = true;
  return unfinished ? &call_ : nullptr;
}

Recording runAndJump(const Game& game, const Level& level) {
  Episode episode(game, level);
  Recording recording;
  while (!episode.over()) episode.act(recording.actions.emplace_back(kRunAndJump));
  recording.finishTicks = episode.finishTicks();
  return recording;
}

Recording fastestRun(const Game& game, const Level& level) {
  SearchStyle style = kAgentStyle;
  style.fastest = true;
  const std::vector<Controls> run = searchForRun(Episode(game, level).simulation(), style).run;
  Recording recording{.finishTicks = run.size() <= kTimeLimit ? static_cast<int>(run.size()) : 0};
  for (int tick = 0; tick < recording.finishTicks; tick += kTicksPerDecision)
    recording.actions.push_back(2 * (1 - run[tick].across) + (run[tick].jump ? 1 : 0));
  return recording;
}

std::string Rollout::answer() const {
  Json all = Json::array();
  for (const auto& [actions, percentages, finishTicks] : recordings_)
    all.push_back({{"finishTicks", finishTicks}, {"actions", actions}, {"percentages", percentages}});
  return all.dump();
}

std::vector<Recording> parseRecordings(std::string_view document) {
  std::vector<Recording> recordings;
  for (const Field& item : Field::parse(document, "the recordings").items()) {
    Recording& recording =
        recordings.emplace_back(Recording{.finishTicks = item["finishTicks"].integer(0, kTimeLimit)});
    for (const Field& action : item["actions"].items())
      recording.actions.push_back(action.integer(0, kActions - 1));
    for (const Field& share : item["percentages"].items())
      recording.percentages.push_back(share.integer(0, 100));
  }
  return recordings;
}

}  // namespace tw
