#include "shared/sim/clumsy_player.hpp"

#include <algorithm>

#include "shared/base/random.hpp"

namespace tw {
namespace {

// The largest errors, in units: where a jump takes off, and where it is aimed. Small ones are likelier.
constexpr int kTakeOffError = 800;
constexpr int kAimError = 900;
/// The player jumps on an enemy that is this near, and does not land so near to one.
constexpr int kEnemyDistance = 1500;
constexpr int kHeldForEnemy = 9;  // ticks, for a hop that clears one
/// With no new foothold for so long, the player gives up.
constexpr int kPatience = 8 * kTicksPerSecond;
constexpr int kLongestHop = 3 * kTicksPerSecond;

/// How the player gets from one foothold to the next.
struct Technique {
  bool jumps = false;
  int takeOff = 0;      // from the middle of the foothold
  int held = INT_MAX;   // ticks
  int steersAfter = 0;  // ticks
  int flight = 0;       // ticks
};

/// A place on the way at which the player can stand.
struct Foothold {
  Position at;
  std::vector<Position> via;  // the springs and keys on the way there
  Technique technique;
};
using Way = std::vector<Foothold>;

Way wayOf(const Game& game, const Level& level, std::span<const Move> solution) {
  Way way{{solution.front().tiles.front()}};
  Foothold next;
  for (const Move& move : solution) {
    next.at = move.tiles.back();
    const bool sprung = has(game.is.spring, game.contentAt(level, next.at + Position{1, 0}));
    next.technique.jumps |= move.action == Action::kJump && next.via.empty();
    for (const Position& at : std::span(move.tiles).subspan(1)) {
      if (game.among(game.is.key, level[at]) || (sprung && &at == &move.tiles.back())) next.via.push_back(at);
    }
    if ((game.supports(level, next.at) && !sprung) || &move == &solution.back())
      way.push_back(std::exchange(next, {}));
  }
  return way;
}

int centreOf(int column) { return column * kUnitsPerTile + kUnitsPerTile / 2; }
int signOf(int value) { return value < 0 ? -1 : 1; }

class Attempt {
 public:
  Attempt(const Simulation& simulation, const Way& way, Random random, int percent)
      : simulation_(&simulation),
        way_(&way),
        random_(random),
        percent_(percent),
        player_(simulation.spawn()) {
    headFor(1);
  }

  int next() const { return next_; }
  int flight() const { return flight_; }
  /// Whether it has left the ground at most once since then, and so has not slipped and recovered.
  bool wentStraight(const Attempt& before) const { return takeOffs_ <= before.takeOffs_ + 1; }
  bool won() const { return player_.fate == Fate::kWon; }

  /// Plays until the player is past a foothold, or has had no new one for so many ticks.
  bool reaches(int foothold, int patience) {
    for (int furthest = next_, since = player_.ticks;
         player_.fate == Fate::kPlaying && player_.ticks - since < patience;) {
      if (player_.coyoteTicks > 0) findPlace();
      if (next_ > foothold) return true;
      if (next_ > furthest) std::tie(furthest, since) = std::pair(next_, player_.ticks);
      simulation_->step(player_, player_.coyoteTicks > 0 ? onGround() : inAir());
      passVia();
    }
    return won();
  }

  /// For a rehearsal to go on after a hop that it could not make.
  void skipTo(int foothold) {
    const Position at = (*way_)[foothold].at;
    player_ = {.x = centreOf(at.column),
               .y = (at.row + 1) * kUnitsPerTile - kHalfHeight,
               .keys = simulation_->game().is.key};
    headFor(foothold + 1);
  }

 private:
  int last() const { return static_cast<int>(way_->size()) - 1; }
  int error(int largest) {
    const int first = random_.below(largest);
    return (first - random_.below(largest)) * percent_ / 100;
  }
  int contentAt(Position at) const { return simulation_->game().contentAt(simulation_->level(), at); }
  bool isKey(Position at) const { return has(simulation_->game().is.key, contentAt(at)); }
  bool lacks(Position at) const { return isKey(at) && !has(player_.keys, contentAt(at)); }

  void headFor(int foothold) {
    next_ = std::min(foothold, last());
    waited_ = 0;
    via_ = 0;
    takeOffError_ = error(kTakeOffError);
    aimError_ = error(kAimError);
  }

  void passVia() {
    const std::vector<Position>& via = (*way_)[next_].via;
    bool sprung = player_.speedY < -launchSpeed_ && simulation_->launched(player_);
    const auto passed = [&](Position at) { return isKey(at) ? !lacks(at) : std::exchange(sprung, false); };
    while (via_ < std::ssize(via) && passed(via[via_])) ++via_;
  }

  /// After a slip or a leap the player goes on from wherever that is on the way, unless it skips a key.
  void findPlace() {
    const Position at = player_.tile();
    const auto skipsKey = [&](const Foothold& foothold) {
      return std::ranges::any_of(foothold.via, [&](Position via) { return lacks(via); });
    };
    // From a ledge above the way, the player follows it until there is a way down.
    const Foothold& next = (*way_)[next_];
    if (at.row < next.at.row && at.column == next.at.column && next_ < last() && !skipsKey(next))
      return headFor(next_ + 1);
    if (std::exchange(lastTile_, at) == at) return;
    via_ = 0;
    const auto end = std::find_if(way_->begin() + next_, way_->end() - 1, skipsKey);
    for (auto place = end; place-- != way_->begin();) {
      if (place->at == at) return headFor(static_cast<int>(place - way_->begin()) + 1);
    }
  }

  int enemyX(const Patrol& patrol, int later) const {
    return enemyAt(patrol, player_.ticks + later).x + kUnitsPerTile / 2;
  }
  const Patrol* enemyNear(Position at, int x, int later) const {
    for (const Patrol& patrol : simulation_->patrols()) {
      if (patrol.row == at.row && patrol.columns.contains(at.column) &&
          std::abs(enemyX(patrol, later) - x) < kEnemyDistance && !player_.removed.contains(patrol.origin))
        return &patrol;
    }
    return nullptr;
  }

  int aim() const {
    const Foothold& next = (*way_)[next_];
    return centreOf(via_ < std::ssize(next.via) ? next.via[via_].column : next.at.column);
  }

  Controls onGround() {
    const Game& game = simulation_->game();
    const Foothold& next = (*way_)[next_];
    const Position from = (*way_)[next_ - 1].at;
    const Position at = player_.tile();
    const int direction = signOf(aim() - player_.x);
    flight_ = 0;
    prey_ = enemyNear(at, player_.x, 0);
    if (prey_ != nullptr && (enemyX(*prey_, 0) - player_.x) * direction < -kEnemyDistance / 2)
      prey_ = nullptr;
    if (prey_ != nullptr) {
      aimError_ = error(kAimError);
      preyAt_ = player_.x;
      return {.jump = jumping_ = true, .bounce = true};
    }
    const bool leaving = next.technique.flight > 0 && at == from;
    if (leaving && enemyNear(next.at, centreOf(next.at.column), next.technique.flight) != nullptr &&
        waited_++ < kPatience / 3)
      return {};
    const bool onWay = at.row == from.row && (std::abs(at.column - from.column) <= 1 || next.technique.jumps);
    const bool due = onWay && next.technique.jumps &&
                     (aim() == centreOf(from.column) || direction * (player_.x - centreOf(from.column)) >=
                                                            next.technique.takeOff + takeOffError_);
    const Position ahead = at + Position{0, direction};
    const bool stopped =
        player_.speedX == 0 && !has(game.passable(false) | game.openedBy(player_.keys), contentAt(ahead));
    const bool astray = !onWay && (has(game.is.hazard, contentAt(ahead)) || next.at.row < at.row);
    jumping_ = due || stopped || astray;
    return {.across = direction, .jump = jumping_, .bounce = true};
  }

  Controls inAir() {
    const Technique& technique = (*way_)[next_].technique;
    const bool rising = player_.speedY < 0;
    takeOffs_ += flight_++ == 0 ? 1 : 0;
    if (prey_ != nullptr && !player_.removed.contains(prey_->origin)) preyAt_ = enemyX(*prey_, 2) + aimError_;
    const int away =
        (prey_ != nullptr ? preyAt_
                          : aim() + (via_ < std::ssize((*way_)[next_].via) ? aimError_ / 2 : aimError_)) -
        player_.x;
    const bool steering = prey_ != nullptr || via_ > 0 || !jumping_ || flight_ > technique.steersAfter;
    return {.across = !steering || std::abs(away) <= 2 * std::abs(player_.speedX) ? 0 : signOf(away),
            .jump = rising &&
                    (prey_ != nullptr ? flight_ < kHeldForEnemy : via_ > 0 || flight_ < technique.held)};
  }

  const Simulation* simulation_;
  const Way* way_;
  Random random_;
  int percent_;
  int launchSpeed_ = launchSpeed(simulation_->game().physics.jumpHeight);
  Player player_;
  Position lastTile_{-1, -1};
  int next_ = 1;  // the foothold that the player is heading for
  int via_ = 0;   // how many of the places before it have been passed
  const Patrol* prey_ = nullptr;
  int preyAt_ = 0;
  bool jumping_ = false;
  int flight_ = 0;  // ticks
  int takeOffs_ = 0;
  int waited_ = 0;
  int takeOffError_ = 0;
  int aimError_ = 0;
};

/// Finds for each hop the technique that leaves most room for error, with no enemies about.
void rehearse(const Simulation& simulation, Way& way) {
  constexpr std::array kTakeOffs{-400, -100, 200, 450, 700, 870, 1000};
  constexpr std::array<Technique, 6> kStyles{
      {{true}, {true, 0, 5}, {true, 0, INT_MAX, 7}, {true, 0, INT_MAX, 13}, {true, 0, 2}, {false}}};
  Attempt sofar(simulation, way, Random(0), 0);
  for (int hop = 1; hop < std::ssize(way) && !sofar.won(); hop = std::max(hop + 1, sofar.next())) {
    Technique& technique = way[hop].technique;
    const auto works = [&](Technique tried) {
      technique = tried;
      Attempt attempt = sofar;
      return attempt.reaches(hop, kLongestHop) && attempt.wentStraight(sofar);
    };
    const Technique plain = technique;
    std::vector<Technique> best;
    if (!plain.jumps && works(plain)) best = {plain};
    for (const auto* style = kStyles.begin(); style != kStyles.end() && best.size() < (plain.jumps ? 3U : 1U);
         ++style) {
      std::vector<Technique> working;
      for (const int takeOff : kTakeOffs) {
        if (works({style->jumps, takeOff, style->held, style->steersAfter})) working.push_back(technique);
      }
      if (working.size() > best.size()) best = std::move(working);
    }
    technique = best.empty() ? plain : best[best.size() / 2];
    if (sofar.reaches(hop, kLongestHop))
      technique.flight = sofar.flight();
    else
      sofar.skipTo(hop);
  }
}

}  // namespace

double failureRate(const Game& game, const Level& level, std::span<const Move> solution,
                   Clumsiness clumsiness) {
  if (solution.empty()) return 0;
  Way way = wayOf(game, level, solution);
  Level safe = level;
  for (const Position at : level.findAny(game.symbolsOf(game.is.enemy | (game.is.pickup & ~game.is.key))))
    safe[at] = game.empty();
  rehearse(Simulation(game, safe), way);
  // Coins change nothing, and take time.
  for (const Position at : level.findAny(game.symbolsOf(game.is.enemy))) safe[at] = level[at];
  const Simulation simulation(game, safe);
  int failures = 0;
  for (int run = 0; run < clumsiness.runs; ++run)
    failures +=
        Attempt(simulation, way, Random(clumsiness.seed, run), clumsiness.percent).reaches(INT_MAX, kPatience)
            ? 0
            : 1;
  return static_cast<double>(failures) / clumsiness.runs;
}

}  // namespace tw
