// A game is data: tiles, moves, the counted feature and the pattern rule, read from its game.json.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "shared/base/error.hpp"
#include "shared/level/level_text.hpp"

namespace tw {

/// A set of a game's tiles: bit i stands for Game::tiles[i].
using TileSet = std::uint32_t;
constexpr int kMaxTiles = 32;
constexpr int kMaxMoveLength = 32;

/// A solid tile that is a triangle in play, as seen from the left.
enum class Slope : std::uint8_t { kNone, kUp, kDown };

struct Tile {
  char symbol = 0;
  std::string name;
  bool open = false;
  double meanCount = 0;  // per corpus level; 0 leaves it to the example
  Slope slope = Slope::kNone;
};

/// One tile of a move, in a tree of moves laid out in preorder. Moves that begin alike share steps.
struct Step {
  Position offset;  // from where the move began
  int cost = 0;     // tiles moved through so far
  int skip = 0;     // the next step to try when this one is blocked
  bool mayStop = false;

  bool operator==(const Step&) const = default;
};

struct Range {
  int first = 0;
  int last = 0;
  bool contains(int value) const { return value >= first && value <= last; }
  bool operator==(const Range&) const = default;
};

/// The start or the goal, and the columns in which a corpus puts it.
struct Mark {
  char symbol = 0;
  Range columns;
};

enum class PatternRule : std::uint8_t { kPairs, kWindows3x3 };

struct LstmSize {
  int memory = 64;
  int head = 64;
};

/// The settings of the generator of Dash & Hahn, for a game whose corpus comes from it.
struct HillSettings {
  /// Air, grass, earth, slopes up and down, and the fill under each.
  static constexpr std::string_view kTiles = "-oX<>[]";

  Range obstacleHeights;
  Range gaps;  // how many
  Range gapWidths;
};

struct Game {
  std::string name;
  std::string title;
  int rows = 0;
  int columns = 0;
  int rowsInView = 0;  // of a small picture, where a level is mostly sky and earth

  std::vector<Tile> tiles;  // the first is the empty one
  Mark start;
  Mark goal;
  std::array<TileSet, 4> allowedAtEdge{};  // top, bottom, left, right

  std::vector<Step> steps;  // first the moves possible from anywhere, then those that need ground
  int stepsFromAnywhere = 0;
  /// If so, the moves only guide repair and the LSTM, and should be ones that a player can surely make.
  bool judgedBySimulation = false;

  std::string featureName;
  Level feature;
  std::vector<int> classes;  // the feature counts of a corpus

  PatternRule patternRule = PatternRule::kPairs;
  bool patternsKeepRows = false;      // ground stays low and sky stays high
  std::optional<HillSettings> hills;  // instead of an example and its patterns
  LstmSize lstm;

  std::array<std::uint8_t, 256> indexOfSymbol{};

  int tileCount() const { return static_cast<int>(tiles.size()); }
  int indexOf(char symbol) const { return indexOfSymbol[static_cast<unsigned char>(symbol)]; }
  bool hasTile(char symbol) const { return tiles[indexOf(symbol)].symbol == symbol; }
  TileSet setOf(char symbol) const { return TileSet{1} << indexOf(symbol); }
  TileSet allTiles() const { return ~TileSet{0} >> (kMaxTiles - tileCount()); }
  /// The tile that a network's output stands for. Throws if the network gave nonsense.
  const Tile& tileAt(float index) const {
    if (index >= 0 && index < static_cast<float>(tiles.size())) return tiles[static_cast<int>(index)];
    refuse("the model drew a tile that ", title, " does not have");
  }
  char empty() const { return tiles.front().symbol; }
  bool isOpen(char symbol) const { return tiles[indexOf(symbol)].open; }
  TileSet openTiles() const;
  TileSet slopes(Slope which) const;
  /// The tiles that may stand at a position of a level: an edge cuts no pipe and opens no wall.
  TileSet allowedAt(const Level& level, Position at) const;
  /// How many of `steps` apply to a player at this position.
  int stepsAt(const Level& level, Position at) const;
  bool hasGravity() const { return stepsFromAnywhere < std::ssize(steps); }
  /// Whether the start and the goal share columns, so that the way leads up rather than across.
  bool isClimb() const;
  /// Whether the goal is not to the left of the start.
  bool leadsRight() const { return goal.columns.last >= start.columns.first; }
  /// A mark's usual columns in a level of another width. The mark that is further right keeps its distance
  /// from the right edge. The range may reach outside a narrow level.
  Range columnsFor(const Mark& mark, int levelColumns) const;
  int countFeatures(const Level& level) const;
  /// Whether two descriptions judge every level alike.
  bool playsLike(const Game& other) const;
  Alphabet alphabet() const;
  /// The alphabet of partial levels, which may hold kUndecided.
  Alphabet partialAlphabet() const;
};

Game parseGame(std::string_view document, std::string_view source);

}  // namespace tw
