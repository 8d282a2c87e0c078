#include "web/app/endless.hpp"

#include "shared/model/canvas.hpp"
#include "web/app/app.hpp"
#include "web/app/asking.hpp"

namespace tw {
namespace {

/// After so many stretches the course is as hard as it gets.
constexpr double kStretchesToHardest = 14;
/// Stretches are laid this many of the game's widths ahead, which is out of sight, and made a little sooner.
constexpr int kLaidAhead = 2;
constexpr std::size_t kMadeAhead = 2;
constexpr int kKeptColumns = 3;
constexpr int kMostAttempts = 20;
constexpr int kPointsOfPickup = 2;

Level joined(std::span<const Level> stretches) {
  Level level{stretches.front().rows};
  for (const Level& stretch : stretches) level.columns += stretch.columns;
  for (int row = 0; row < level.rows; ++row) {
    for (const Level& stretch : stretches) level.tiles += stretch.row(row);
  }
  return level;
}

}  // namespace

const ModelEntry* endlessModel(const AppState& state, const GameEntry& entry) {
  const Game& game = *entry.game;
  const ModelEntry* model = redrawingModel(state, entry);
  if (model != nullptr && !model->card.can().measures) model = entry.findModel("lstm");
  const bool sideScroller = game.hasGravity() && !game.inTurns && game.win == WinConditions{.reach = true} &&
                            !game.isClimb() && game.leadsRight() && !game.wraps;
  return sideScroller && model != nullptr && hardnessOf(game, *model) != nullptr ? model : nullptr;
}

Endless::Endless(const GameEntry& entry, ModelEntry model, std::uint32_t seed)
    : game_(entry.game), model_(std::move(model)), seed_(seed) {}

void Endless::take(const Level& made) {
  const Game& game = *game_;
  if (!Judge(game)(made).playable()) return;
  const auto [partial, seam] = continued(game, made, game.rows, 2 * game.columns);
  if (seam.column < game.columns / 2) return;
  const int first = stretches_.empty() ? 0 : kKeptColumns;
  int columns = 0;
  for (const Level& stretch : stretches_) columns += stretch.columns;
  attempts_ = 0;
  // A level has a greatest width, and there the course has a goal after all.
  if (columns + 2 * game.columns > kMaxColumns) {
    stretches_.push_back(made.window({0, first}, game.rows, game.columns - first));
    seam_.reset();
    return;
  }
  stretches_.push_back(partial.window({0, first}, game.rows, seam.column + 1 - first));
  Level& next = seam_.emplace(partial.window({0, seam.column + 1 - kKeptColumns}, game.rows, game.columns));
  next[{seam.row, kKeptColumns - 1}] = game.start.symbol;
}

void Endless::fetch(App& app) {
  const Game& game = *game_;
  if (reply_ && reply_->status == Reply::Status::kArrived)
    take(readLevels(std::exchange(reply_, nullptr)->content, game.alphabet(), "the sampler").front());
  Wait wait{"Making the course"};
  const bool wanted = stretches_.empty() || (seam_ && stretches_.size() < laid_ + kMadeAhead);
  if (const auto loaded = wanted && !reply_ ? model_.file.get(wait) : nullptr;
      loaded && attempts_ < kMostAttempts) {
    const double hardness = std::min(1.0, static_cast<double>(stretches_.size()) / kStretchesToHardest);
    const Request request{.seed = seed_,
                          .keep = seam_.value_or(Level::filled(game.rows, game.columns, game.undecided)),
                          .anyCount = true,
                          .curve = curveThrough(game, *hardnessOf(game, model_), {&hardness, 1})};
    reply_ = app.host.run(
        model_.hash, loaded->onnx,
        SamplingJob{request, static_cast<int>(stretches_.size()) * kMostAttempts + attempts_++, 1});
  } else if (loaded) {
    wait.error = "The model found no way to go on from here.";
  }
  if (reply_) wait.progress = reply_->progress;
  if (reply_ && reply_->status == Reply::Status::kFailed)
    wait = {.error = reply_->content, .retry = [&app] { app.visit.endless.reset(); }};
  wait_ = wait;
}

bool Endless::layAhead() {
  const auto wanting = [&] {
    return !simulation_ || simulation_->level().columns < furthest_ + kLaidAhead * game_->columns;
  };
  while (wanting() && laid_ < stretches_.size()) {
    simulation_.emplace(*game_, joined(std::span(stretches_).first(++laid_)));
    if (laid_ == 1) before_ = player_ = simulation_->spawn();
  }
  return !wanting() || (!stretches_.empty() && !seam_);
}

void Endless::restart() {
  simulation_.reset();
  laid_ = 0;
  furthest_ = 0;
  presses_.clear();
  running_ = false;
  unspent_ = 0;
  layAhead();
}

void Endless::step(Controls controls) {
  if (!simulation_) return;
  presses_ += letterOf(controls);
  before_ = player_;
  simulation_->step(player_, controls);
  furthest_ = std::max(furthest_, player_.tile().column);
}

int Endless::score() const {
  return simulation_
             ? std::max(0, furthest_ - simulation_->spawn().tile().column) + kPointsOfPickup * player_.pickups
             : 0;
}

void Endless::follow(App& app) {
  MatchSetup& setup = app.state.match;
  if (setup.runs.empty()) setup.playing = true;
  if (std::exchange(scored_, setup.runs) != setup.runs) {
    best_.reset();
    restart();
  }
  fetch(app);
  if (!setup.runs.empty() && !best_) {
    const std::size_t ticks = std::min<std::size_t>(setup.runs.size(), kLongestPlay);
    const auto over = [&] {
      return presses_.size() == ticks || (simulation_ && player_.fate != Fate::kPlaying);
    };
    while (!over() && layAhead()) step(controlsIn(setup.runs[presses_.size()]));
    if (!over()) return fetch(app);
    best_ = score();
    before_ = player_;
  }
  if (setup.playing && !running_ && !presses_.empty()) restart();
  const bool ready = layAhead();
  fetch(app);
  if (ready || !setup.playing) wait_.reset();
}

void Endless::advance(MatchSetup& setup, float seconds, Controls controls) {
  running_ |= setup.playing && !wait_ && presses_.empty() && controls.any();
  if (!running_ || wait_) return;
  for (unspent_ += std::min(seconds, kLongestFrame) * kTicksPerSecond; unspent_ >= 1 && layAhead();
       unspent_ -= 1) {
    step(controls);
    if (player_.fate == Fate::kPlaying && player_.ticks < kLongestPlay) continue;
    if (score() > best_.value_or(-1)) {
      best_ = score();
      scored_ = setup.runs = presses_;
    }
    setup.playing = running_ = false;
    return;
  }
  unspent_ = std::min(unspent_, 1.F);
}

std::string Endless::headline(const MatchSetup& setup) const {
  const std::string toBeat = best_ ? text("To beat: ", grouped(*best_)) : "";
  if (setup.playing && !running_)
    return text(toBeat, best_ ? ". " : "", "A point a column, and ", kPointsOfPickup,
                " for each thing picked up.");
  const bool isBest = !setup.playing && best_ == score();
  return text("Score ", grouped(score()),
              isBest  ? ". Share sends this run, and the course to beat it on."
              : best_ ? " · " + toBeat
                      : "");
}

EndlessScreen endlessScreen(App& app, const GameEntry& entry) {
  AppState& state = app.state;
  EndlessScreen screen{&entry};
  const ModelEntry* model = endlessModel(state, entry);
  if (model == nullptr) return screen;
  state.source = model->name();
  app.uses([&] { return Ingredient{"the model " + model->label, model->name(), model->file.document()}; });
  if (app.listingIngredients()) return screen;
  std::shared_ptr<Endless>& endless = app.visit.endless;
  if (!endless || !endless->isOf(*model, state.request.seed))
    endless = std::make_shared<Endless>(entry, *model, state.request.seed);
  endless->follow(app);
  screen.endless = endless;
  return screen;
}

}  // namespace tw
