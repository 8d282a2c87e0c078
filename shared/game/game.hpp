// A game is rules, read from its game.json: what tiles do, how the player moves, when a level is won, and
// what is measured. docs/rules.md defines them.
#pragma once

#include <array>

#include "shared/base/error.hpp"
#include "shared/game/measure.hpp"
#include "shared/game/physics.hpp"
#include "shared/level/level_text.hpp"

namespace tw {

/// The start or the goal, and the columns in which it usually stands.
struct Mark {
  char symbol = 0;
  Range columns;
};

/// All that are set must hold at once.
struct WinConditions {
  bool reach = false;    // the player is on the goal
  bool collect = false;  // every pick-up is taken
  bool cover = false;    // every crate is on a target

  bool operator==(const WinConditions&) const = default;
};

/// When two levels are too alike to be offered together.
struct Variety {
  /// How a solution is spelt for comparing; score/variety.cpp has each.
  enum class Spelling : std::uint8_t { kSteps, kTurns, kPlaces };

  double tiles = 0.03;     // the share that must differ
  double solution = 0.15;  // the same for their solutions' spellings
  Spelling spelling = Spelling::kSteps;
};

struct Game {
  std::string name;
  std::string title;
  std::string summary;  // one line
  std::string note;     // on how far its verdicts can be trusted
  int rows = 0;
  int columns = 0;

  std::vector<Tile> tiles;  // the first is the empty one
  Behaviours is;
  Mark start;
  Mark goal;                               // its symbol is 0 unless `win.reach`
  std::array<TileSet, 4> allowedAtEdge{};  // top, bottom, left, right
  bool spacesAreEmpty = false;             // in its level files
  /// In a partial level, a tile that a generator is to fill in.
  char undecided = '*';

  WinConditions win;
  std::vector<Limit> limits;  // a level outside one is not playable
  bool wraps = false;         // the left and right sides are joined
  bool solidOutside = false;  // so the bottom row has ground under it

  std::vector<MoveRule> moves;
  Physics physics;
  std::vector<Step> steps;
  bool inTurns = false;  // it is played a move at a time
  /// If so, the moves only guide repair and the LSTM, and should be ones that a player can surely make.
  bool judgedBySimulation = false;

  std::vector<Measure> measures;
  int featureIndex = 0;  // of the first measure that counts tiles
  Variety variety;

  std::array<std::uint8_t, 256> indexOfSymbol{};

  int tileCount() const { return static_cast<int>(tiles.size()); }
  int indexOf(char symbol) const { return indexOfSymbol[static_cast<unsigned char>(symbol)]; }
  const Tile& tile(char symbol) const { return tiles[indexOf(symbol)]; }
  bool hasTile(char symbol) const { return tile(symbol).symbol == symbol; }
  TileSet setOf(char symbol) const { return TileSet{1} << indexOf(symbol); }
  bool among(TileSet set, char symbol) const { return has(set, indexOf(symbol)); }
  TileSet allTiles() const { return ~TileSet{0} >> (kMaxTiles - tileCount()); }
  std::string symbolsOf(TileSet set) const;
  /// The tile that a network's output stands for. Throws if the network gave nonsense.
  const Tile& tileAt(float index) const {
    if (index >= 0 && index < static_cast<float>(tiles.size())) return tiles[static_cast<int>(index)];
    refuse("the model gave a tile that ", title, " does not have");
  }
  char empty() const { return tiles.front().symbol; }
  bool isOpen(char symbol) const { return among(is.open, symbol); }
  TileSet slopes(Slope which) const;
  /// The locks that these keys open.
  TileSet openedBy(TileSet keys) const;
  /// The tiles that move or vanish in play.
  TileSet movable() const;
  /// What is left where such a tile was.
  char beneath(char symbol) const;

  /// The start, and the goal if there is one.
  std::vector<Mark> marks() const;
  TileSet markTiles() const { return is.start | (win.reach ? setOf(goal.symbol) : 0); }
  /// Whether the start and the goal share columns, so that the way leads up rather than across.
  bool isClimb() const;
  /// Whether a level's mirror image is as good a level, and plays alike.
  bool allowsMirroring() const;
  /// The same for turning it on its side.
  bool allowsTransposing() const;
  /// Whether the goal is not to the left of the start.
  bool leadsRight() const { return goal.columns.last >= start.columns.first; }
  /// A mark's usual columns in a level of another width. The mark that is further right keeps its distance
  /// from the right edge. The range may reach outside a narrow level.
  Range columnsFor(const Mark& mark, int levelColumns) const;
  /// The tiles that may stand at a position of a level: an edge cuts no pipe and opens no wall.
  TileSet allowedAt(const Level& level, Position at) const;

  bool hasGravity() const { return physics.jumpHeight >= 0; }
  bool movesFollowPhysics() const { return moves.empty(); }
  /// What the player can enter and live, `descending` or not.
  CellSet passable(bool descending) const { return is.open & ~is.hazard & ~(descending ? is.platform : 0); }
  /// What can be stood on.
  CellSet ground() const;
  /// Whether the player can stay at a position without falling.
  bool supports(const Level& level, Position at) const {
    return !hasGravity() || has(ground(), contentAt(level, at + Position{1, 0})) ||
           among(is.ladder | is.rope, level[at]);
  }
  Position wrapped(const Level& level, Position at) const {
    return wraps ? Position{at.row, (at.column % level.columns + level.columns) % level.columns} : at;
  }
  /// A tile's index, or kOutside. The position must be wrapped.
  int contentAt(const Level& level, Position at) const {
    return level.contains(at) ? indexOf(level[at]) : kOutside;
  }
  /// Whether winning takes only a way from the start to the goal.
  bool isPlainRoute() const;

  /// The count that a corpus's classes and a request's `features` refer to.
  const Measure& feature() const { return measures[featureIndex]; }
  int countFeatures(const Level& level) const;
  /// Its place among `measures`. "features" is another name for feature().
  std::optional<int> findMeasure(std::string_view wanted) const;

  /// Whether two descriptions judge every level alike.
  bool playsLike(const Game& other) const;
  Alphabet alphabet() const;
  /// The alphabet of partial levels, which may hold `undecided`.
  Alphabet partialAlphabet() const;
};

}  // namespace tw
