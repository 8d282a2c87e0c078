#include "shared/planner/sight.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace tw {
namespace {

using Tally = Told::Tally;

/// Exact up to 15, and then four to each doubling.
int scaled(int value) {
  if (value < 16) return std::max(value, -1) + 1;
  const int doublings = static_cast<int>(std::bit_width(static_cast<unsigned>(value))) - 3;
  return 5 + 4 * doublings + (value >> doublings);
}

class Sight {
 public:
  Sight(const Draft& draft, Fact* facts, int firstRow)
      : draft_(draft),
        planner_(draft.planner()),
        game_(planner_.game),
        sketch_(draft.sketch()),
        next_(facts),
        row_(firstRow) {}

  /// Returns where its facts end, and its rows.
  std::pair<Fact*, int> take(Choice choice) {
    if (choice == Choice::kPlace) ofPlace();
    if (choice == Choice::kMove) ofMove();
    if (choice == Choice::kTile) planner_.fromAbove ? ofTileFromAbove() : ofTileInColumn();
    flush();
    return {next_, row_};
  }

 private:
  void flush() {
    *next_++ = static_cast<Fact>(row_ + value_);
    row_ += values_;
    value_ = 0;
    values_ = 1;
  }
  /// One of `values` values, from 0.
  void add(int value, int values) {
    if (values_ > 1 && values_ * values > planner_.packing) flush();
    value_ = value_ * values + std::clamp(value, 0, values - 1);
    values_ *= values;
  }
  void addFlag(bool flag) { add(flag ? 1 : 0, 2); }
  void addSigned(int value, int reach) { add(value + reach, 2 * reach + 1); }
  void addCount(int count, double most) { add(scaled(count), scaled(static_cast<int>(most)) + 1); }
  void addPurpose(int cell) { add(static_cast<int>(sketch_[cell].purpose), kPurposes); }
  void addTile(int cell) { add(sketch_[cell].tile, game_.tileCount() + 2); }
  /// A row, seen from another; -1 is none.
  void addHeight(int row, int from) { add(row < 0 ? 0 : 1 + std::clamp(row - from + 5, 0, 10), 12); }
  void addPosition(Position at) {
    add(at.row, game_.rows);
    add(at.column, game_.columns);
  }
  /// The tile that the plan has for a cell, if it has just one.
  void addPlanned(int cell) {
    const TileSet allowed = sketch_[cell].allowed;
    add(std::has_single_bit(allowed) ? 1 + std::countr_zero(allowed) : 0, game_.tileCount() + 1);
  }
  int offset(int rows, int columns) const { return rows * sketch_.stride() + columns; }

  /// What is still to come of each measure. Once the route has ended, only counts of tiles can change.
  void addOwed(bool filling) {
    constexpr int kSharesTold = 17;
    for (std::size_t i = 0; i < planner_.told.size(); ++i) {
      const Told& told = planner_.told[i];
      const float value = draft_.brief().values[i];
      if (told.tally == Tally::kNone)
        add(static_cast<int>(std::lround(value / std::max(told.most, 1e-6) * (kSharesTold - 1))),
            kSharesTold);
      else if (!filling || told.tally == Tally::kTiles)
        addCount(draft_.owed()[i], told.most);
    }
  }
  /// The same for each tile that is left, in 64ths.
  void addRates(int left, int of) {
    for (std::size_t i = 0; i < planner_.told.size(); ++i) {
      const Told& told = planner_.told[i];
      if (told.tally == Tally::kTiles)
        addCount(
            static_cast<int>(16.0 * draft_.owed()[i] * of / (std::max(1, left) * std::max(1.0, told.most))),
            127.0);
    }
  }
  /// How much longer the path is to be than the straight way to the goal's columns.
  void addSlack(int column) {
    const auto path = planner_.find(Tally::kPath);
    if (!path || !game_.win.reach || game_.isClimb()) return;
    const int away = std::max({0, game_.goal.columns.first - column, column - game_.goal.columns.last});
    addCount(draft_.owed()[*path] - away, planner_.told[*path].most);
  }

  void ofPlace() {
    const Placement& placement = draft_.placement();
    const std::span stamps = draft_.stamps();
    const Level& stamp = draft_.stamp();
    const Position at = placement.corner();
    const int what = stamp.size() == 0 ? 0 : 1 + game_.indexOf(stamp.tiles[0]);
    const int part = (placement.choosingRow() ? 2 : 0) + (placement.coarse() ? 1 : 0);
    // Joined with what is chosen, since the options mean something else for each.
    const auto addJoined = [&](int value, int values) {
      add((part * 2 + (what == 0 ? 1 : 0)) * values + std::clamp(value, 0, values - 1), 8 * values);
    };
    add(what * 4 + part, 4 * (game_.tileCount() + 1));
    addJoined(at.row, game_.rows);
    addJoined(at.column, game_.columns);
    addFlag(draft_.brief().routed);
    add(static_cast<int>(stamps.size()), 5);
    for (std::size_t back = 1; back <= 2; ++back) {
      const Position last = stamps.size() < back ? Position{-1, -1} : stamps[stamps.size() - back];
      addJoined(last.row + 1, game_.rows + 1);
      addJoined(last.column + 1, game_.columns + 1);
      add(last.row < 0 || !placement.choosingRow() ? 0 : 1 + std::abs(at.column - last.column), 8);
    }
    addJoined(stamps.empty() ? 0 : 1 + stamps.front().column, game_.columns + 1);
    // Structures that nearly touch fit together at few heights.
    if (planner_.find(Tally::kStamps) && game_.feature().pattern.size() > 1) {
      constexpr int kTouching = 5;
      const int apart = stamps.empty() || what == 0 || !placement.choosingRow()
                            ? kTouching
                            : std::abs(at.column - stamps.back().column);
      add(apart >= kTouching ? 0 : 1 + apart * game_.rows + stamps.back().row, 1 + kTouching * game_.rows);
    }
    addOwed(false);
    addSlack(at.column);
  }

  void ofMove() {
    const Route& route = draft_.route();
    const Position at = route.at();
    const int cell = sketch_.cellAt(at);
    if (planner_.menu.pages().size() > 1) {
      const MoveMenu::Page& page = route.page();
      add(page.depth == 0 ? 0 : (page.depth - 1) * 17 + std::clamp(page.offset.column, -8, 8) + 9, 35);
      add(page.depth < 2 ? 0 : std::clamp(page.offset.row, -8, 8) + 9, 18);
      const Position aim{std::clamp(page.offset.row, -4, 4), std::clamp(page.offset.column, -5, 5)};
      addPurpose(cell + offset(aim.row + 1, aim.column));
    }
    addFlag(route.putting());
    for (TileSet rest = planner_.puts; rest != 0; rest &= rest - 1)
      addFlag(has(route.put(), std::countr_zero(rest)));
    addPosition(at);
    addOwed(false);
    addSlack(at.column);
    for (const int step : route.lastMoves()) {
      const Step* move = step < 0 ? nullptr : &game_.steps[step];
      const int reach = planner_.fromAbove ? 1 : 3;
      const int side = 2 * reach + 1;
      const int where = move == nullptr ? 0
                                        : 1 + (std::clamp(move->offset.row, -reach, reach) + reach) * side +
                                              std::clamp(move->offset.column, -reach, reach) + reach;
      add(2 * where + (move != nullptr && move->action != Action::kPlain ? 1 : 0), 2 * (1 + side * side));
    }
    add(route.repeats(), 12);
    addCount(route.sinceEvent(), 31);
    planner_.fromAbove ? addSurroundings(cell) : addWayAhead(at, cell);
  }

  void addWayAhead(Position at, int cell) {
    for (int column = -2; column <= 2; ++column) {
      const int reach = std::abs(column) == 2 ? 1 : 2;
      for (int row = -reach; row <= reach; ++row) addPurpose(cell + offset(row, column));
    }
    if (!planner_.find(Tally::kStamps)) return;
    const int ahead = game_.leadsRight() ? 1 : -1;
    std::array<std::optional<Position>, 2> nearest;
    int left = 0;
    for (const Position stamp : draft_.stamps()) {
      if (ahead * (stamp.column + 1 - at.column) >= 0 && left++ < 2) nearest[left - 1] = stamp;
    }
    add(left, 4);
    for (const std::optional<Position>& stamp : nearest) {
      add(stamp ? 2 + std::min(12, ahead * (stamp->column - at.column)) : 0, 15);
      addHeight(stamp ? stamp->row : -1, at.row);
    }
    // And what is given, which need not be a feature.
    for (int column = 1; column <= 4; ++column)
      addHeight(Filling::survey(sketch_, at.column + column).highestGround, at.row);
  }

  void addSurroundings(int cell) {
    for (int row = -3; row <= 3; ++row) {
      for (int column = -3; column <= 3; ++column) {
        if (std::abs(row) + std::abs(column) <= 4) addPurpose(cell + offset(row, column));
      }
    }
    const Legs& legs = draft_.route().legs();
    int longest = 0;
    for (std::size_t i = 0; i < planner_.told.size(); ++i) {
      if (planner_.told[i].tally == Tally::kRoute || planner_.told[i].tally == Tally::kPath)
        longest = std::max(longest, draft_.owed()[i]);
      if (planner_.told[i].tally == Tally::kLeg) longest += std::max(0, draft_.owed()[i]);
    }
    std::vector<std::int16_t> rooms(game_.is.crate == 0 ? sketch_.size() : 0);
    for (const int side : sketch_.sides()) {
      add(legs.isDetour(sketch_, cell + side) ? 0 : legs.slack(sketch_, cell + side) < 0 ? 1 : 2, 3);
      if (rooms.empty()) {
        addPush(cell + side, side);
        continue;
      }
      const int room = roomAt(cell + side, cell, rooms);
      add(room == 0 ? 0 : 1 + 6 * room / (longest + 2), 24);
    }
  }

  /// Crates are alike, so a solution is short if each can get to some target by few pushes.
  void addPush(int cell, int side) {
    const std::span crates = draft_.route().puzzle().crates();
    const auto apart = [&](int a, int b) {
      const Position offset = sketch_.positionOf(a) - sketch_.positionOf(b);
      return std::abs(offset.row) + std::abs(offset.column);
    };
    const auto crate = std::ranges::find(crates, cell, &Puzzle::Crate::cell);
    const bool moved = crate != crates.end();
    add(moved ? 1 + 2 * (std::min(crate->pushes, 6) - 1) +
                    (apart(cell + side, crate->origin) > apart(cell, crate->origin) ? 1 : 0)
              : 0,
        13);
    int nearest = 5;
    for (const Puzzle::Crate& other : crates) {
      if (other.cell != cell) nearest = std::min(nearest, apart(cell + side, other.origin));
    }
    add(nearest, 6);
    add((draft_.route().wasteOfPush(sketch_, side) + 3) / 2 -
            (draft_.route().wasteOfPush(sketch_, side) < 0 ? 1 : 0),
        6);
  }

  /// How many cells a route could still go on to from this one without brushing against itself.
  int roomAt(int first, int head, std::vector<std::int16_t>& rooms) const {
    const auto free = [&](int cell) {
      if ((sketch_[cell].allowed & game_.is.open) == 0 || sketch_[cell].onRoute) return false;
      return std::ranges::none_of(
          sketch_.sides(), [&](int side) { return cell + side != head && sketch_[cell + side].onRoute; });
    };
    if (!free(first)) return 0;
    // The player's other neighbours will brush against the route once it has moved on.
    const auto besideHead = [&](int cell) {
      return std::abs(cell - head) == 1 || std::abs(cell - head) == sketch_.stride();
    };
    const auto mark = static_cast<std::int16_t>(first);
    std::vector<int> cells;
    cells.reserve(sketch_.level().size());
    cells.push_back(first);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      for (const int side : sketch_.sides()) {
        const int next = cells[i] + side;
        if (std::exchange(rooms[next], mark) != mark && !besideHead(next) && free(next))
          cells.push_back(next);
      }
    }
    return static_cast<int>(cells.size());
  }

  void ofTileFromAbove() {
    const Filling& filling = draft_.filling();
    const int cell = std::max(filling.cell(), sketch_.cellAt({}));
    for (int row = -2; row <= 2; ++row) {
      for (int column = -2; column <= 2; ++column) {
        const int near = cell + offset(row, column);
        const int tiles = game_.tileCount();
        add(sketch_[near].tile < tiles ? sketch_[near].tile : tiles + static_cast<int>(sketch_[near].purpose),
            tiles + kPurposes);
      }
    }
    addPosition(sketch_.positionOf(cell));
    add(2 * static_cast<int>(filling.part()) + (draft_.brief().routed ? 1 : 0), 6);
    addCount(filling.waiting(), 63);
    const int size = sketch_.level().size();
    add(16 * sketch_.decided() / size, 16);
    add(32 * filling.solids() / size, 24);
    const Legs& legs = draft_.route().legs();
    addSigned(legs.slack(sketch_, cell) / 2, 4);
    if (planner_.alongLongest) addSigned(legs.overreach(sketch_, cell) + 4, 8);
    for (std::size_t i = 0; i < planner_.told.size(); ++i) {
      if (planner_.told[i].tally != Tally::kNone)
        addCount(static_cast<int>(draft_.brief().values[i]), planner_.told[i].most);
    }
    addOwed(true);
    addRates(size - sketch_.decided(), size);
  }

  /// How many cells in a row from this one hold its tile.
  int runOf(int cell, int step) const {
    int length = 0;
    while (length < 12 && sketch_[cell].tile < game_.tileCount() &&
           sketch_[cell + length * step].tile == sketch_[cell].tile)
      ++length;
    return length;
  }

  void ofTileInColumn() {
    const Filling& filling = draft_.filling();
    const int cell = std::max(filling.cell(), sketch_.cellAt({}));
    const Position at = sketch_.positionOf(cell);
    addTile(cell + offset(1, 0));
    addTile(cell + offset(0, -1));
    addTile(cell + offset(1, -1));
    addTile(cell + offset(2, 0));
    for (const int row : {-1, -2, 2}) addTile(cell + offset(row, -1));
    for (const int row : {2, 1, 0, -1, -2}) addTile(cell + offset(row, -2));
    for (const int row : {0, -1}) addPurpose(cell + offset(row, 0));
    for (const int row : {0, -1, 1, -2}) addPurpose(cell + offset(row, 1));
    for (const int row : {0, -1, 1}) addPurpose(cell + offset(row, 2));
    addFlag(draft_.brief().routed);
    addFlag(sketch_[cell + offset(0, -1)].onRoute);
    for (int column = 0; column <= 3; ++column) {
      const auto [ground, route, footholds] = filling.surveyed(at.column + column);
      addHeight(ground, at.row);
      addHeight(route, at.row);
    }
    const int needed = std::min(filling.highestNeeded(), at.row + 1);
    add(at.row + 1 - needed, 10);
    addPlanned(sketch_.cellAt({needed, at.column}));
    add(runOf(cell - 1, -1), 13);
    add(runOf(cell + sketch_.stride(), sketch_.stride()), 9);
    addPosition(at);
    addOwed(true);
    addRates(game_.columns - at.column, game_.columns);
    if (game_.is.lock != 0) addLock(at);
    if (game_.is.enemy != 0) addCount(filling.footholdsFrom(at.column), 47);
    if (!planner_.tracksDanger) return;
    add(filling.pits(), 16);
    add(filling.hazards(), 6);
  }

  void addLock(Position at) {
    const std::optional<Position> lock = draft_.route().lock();
    const bool near = lock && std::abs(lock->column - at.column) <= 2;
    add(near ? 1 + 5 * (std::clamp(lock->row - at.row, -1, 10) + 1) + lock->column - at.column + 2 : 0, 61);
  }

  const Draft& draft_;
  const Planner& planner_;
  const Game& game_;
  const Sketch& sketch_;
  Fact* next_;
  int row_;
  int value_ = 0;
  int values_ = 1;
};

}  // namespace

void observe(const Draft& draft, std::span<Fact> facts) {
  const Choice choice = draft.question().choice;
  Fact* const end =
      Sight(draft, facts.data(), draft.planner().firstRow[static_cast<int>(choice)]).take(choice).first;
  std::fill(end, facts.data() + facts.size(), kNoFact);
}

void layOutSight(Planner& planner) {
  const Draft blank(planner, {std::vector<float>(planner.told.size())});
  std::array<Fact, kMostFacts> facts{};
  planner.firstRow[0] = kNoFact + 1;
  for (int choice = 0; choice < kKindsOfChoice; ++choice) {
    const auto [end, rows] =
        Sight(blank, facts.data(), planner.firstRow[choice]).take(static_cast<Choice>(choice));
    planner.facts = std::max(planner.facts, static_cast<int>(end - facts.data()));
    planner.firstRow[choice + 1] = rows;
  }
}

}  // namespace tw
