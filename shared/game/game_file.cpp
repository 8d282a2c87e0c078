// Reads game.json; docs/formats.md describes its keys.
#include <algorithm>
#include <cctype>

#include "shared/base/json.hpp"
#include "shared/game/game.hpp"

namespace tw {
namespace {

constexpr int kMaxReach = 16;  // tiles from where a move began

struct MoveTree {
  Step step;
  std::vector<MoveTree> branches;

  void add(std::span<const Position> move, bool stopAnywhere) {
    MoveTree* node = this;
    for (const Position offset : move) {
      auto found = std::ranges::find(node->branches, offset, [](const MoveTree& b) { return b.step.offset; });
      if (found == node->branches.end()) {
        found = node->branches.insert(found, {.step = {.offset = offset, .cost = node->step.cost + 1}});
      }
      node = &*found;
      node->step.mayStop |= stopAnywhere;
    }
    node->step.mayStop = true;
  }

  void flattenInto(std::vector<Step>& steps) const {
    for (const MoveTree& branch : branches) {
      const std::size_t at = steps.size();
      steps.push_back(branch.step);
      branch.flattenInto(steps);
      steps[at].skip = static_cast<int>(steps.size());
    }
  }
};

Range readRange(const Field& field, int least, int most) {
  const auto ends = field.items(2, 2);
  const int first = ends[0].integer(least, most);
  return {first, ends[1].integer(first, most)};
}

char knownSymbol(const Game& game, const Field& field, std::string_view symbol) {
  if (symbol.size() != 1 || !game.hasTile(symbol[0])) {
    field.refuse('\'', symbol, "' is not one of the game's tiles");
  }
  return symbol[0];
}

void readTiles(Game& game, const Field& root) {
  game.allowedAtEdge.fill(~TileSet{0});
  for (const Field& item : root["tiles"].items(3, kMaxTiles)) {
    item.allowOnly("symbol name open slope neverAtEdge meanCount");
    const std::string symbol = item["symbol"].string();
    if (symbol.size() != 1 || std::isgraph(static_cast<unsigned char>(symbol[0])) == 0 || symbol[0] == ';' ||
        symbol[0] == kUndecided) {
      item["symbol"].refuse("must be one visible ASCII character other than ; and ", kUndecided);
    }
    if (std::ranges::count(game.tiles, symbol[0], &Tile::symbol) > 0)
      item.refuse("repeats the symbol ", symbol);
    game.indexOfSymbol[static_cast<unsigned char>(symbol[0])] = game.tiles.size();
    Tile& tile = game.tiles.emplace_back(Tile{symbol[0], item["name"].string(), item.flag("open")});
    if (const auto mean = item.find("meanCount")) tile.meanCount = mean->number(0, game.rows * game.columns);
    if (const auto slope = item.find("slope")) {
      tile.slope = static_cast<Slope>(1 + slope->choice({"up", "down"}));
      if (tile.open) slope->refuse("a slope cannot be open");
    }
    if (const auto edges = item.find("neverAtEdge")) {
      for (const Field& edge : edges->items()) {
        game.allowedAtEdge[edge.choice({"top", "bottom", "left", "right"})] &= ~game.setOf(tile.symbol);
      }
    }
  }
  if (!game.tiles.front().open) root["tiles"].refuse("the first tile is the empty one, so it must be open");
  if (const auto wall = root.find("wall")) {
    game.allowedAtEdge.fill(game.setOf(knownSymbol(game, *wall, wall->string())));
  }
}

Mark readMark(const Game& game, const Field& field) {
  field.allowOnly("symbol columns");
  Mark mark{.symbol = knownSymbol(game, field["symbol"], field["symbol"].string())};
  if (!game.isOpen(mark.symbol) || mark.symbol == game.empty()) {
    field["symbol"].refuse("must be an open tile other than the empty one");
  }
  mark.columns = readRange(field["columns"], 0, game.columns - 1);
  return mark;
}

void readMoves(Game& game, const Field& moves) {
  MoveTree fromAnywhere;
  MoveTree fromGround;
  for (const Field& item : moves.items(1, 64)) {
    item.allowOnly("name steps needsGround stopAnywhere mirror");
    std::vector<Position> move;
    for (const Field& step : item["steps"].items(1, kMaxMoveLength)) {
      const auto offset = step.items(2, 2);
      move.push_back({offset[0].integer(-kMaxReach, kMaxReach), offset[1].integer(-kMaxReach, kMaxReach)});
    }
    MoveTree& tree = item.flag("needsGround") ? fromGround : fromAnywhere;
    tree.add(move, item.flag("stopAnywhere"));
    if (item.flag("mirror")) {
      for (Position& offset : move) offset.column = -offset.column;
      tree.add(move, item.flag("stopAnywhere"));
    }
  }
  fromAnywhere.flattenInto(game.steps);
  game.stepsFromAnywhere = static_cast<int>(game.steps.size());
  fromGround.flattenInto(game.steps);
}

void readFeature(Game& game, const Field& field) {
  field.allowOnly("name pattern classes");
  game.featureName = field["name"].string();
  for (const Field& item : field["pattern"].items(1, game.rows)) {
    const std::string row = item.symbols();
    if (game.feature.rows++ == 0) game.feature.columns = static_cast<int>(row.size());
    if (row.empty() || std::ssize(row) != game.feature.columns || game.feature.columns > game.columns) {
      item.refuse("rows must be equally long, and fit in a level");
    }
    for (const char symbol : row) game.feature.tiles += knownSymbol(game, item, text(symbol));
  }
  for (const Field& item : field["classes"].items(1, 16)) {
    game.classes.push_back(item.integer(game.classes.empty() ? 0 : game.classes.back() + 1, 64));
  }
}

HillSettings readHills(const Game& game, const Field& field) {
  field.allowOnly("obstacleHeights gaps gapWidths");
  for (const char symbol : HillSettings::kTiles) knownSymbol(game, field, text(symbol));
  if (game.rows < 24) field.refuse("hills need at least 24 rows");
  HillSettings hills{readRange(field["obstacleHeights"], 1, 4)};
  if (const auto gaps = field.find("gaps")) {
    hills.gaps = readRange(*gaps, 0, 16);
    hills.gapWidths = readRange(field["gapWidths"], 1, 3);
  }
  return hills;
}

}  // namespace

Game parseGame(std::string_view document, std::string_view source) {
  const Field root = Field::parse(document, source, "game", 1);
  root.allowOnly(
      "format version name title rows columns rowsInView tiles wall start goal moves judge feature patterns "
      "hills lstm");
  Game game;
  game.name = root["name"].string();
  if (game.name.empty() ||
      game.name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos) {
    root["name"].refuse("must be lower-case letters, digits and hyphens; \"title\" takes any text");
  }
  game.title = root["title"].string();
  game.rows = root["rows"].integer(4, 128);
  game.columns = root["columns"].integer(4, 128);
  const auto view = root.find("rowsInView");
  game.rowsInView = view ? view->integer(4, game.rows) : kMaxRows;
  readTiles(game, root);
  game.start = readMark(game, root["start"]);
  game.goal = readMark(game, root["goal"]);
  if (game.start.symbol == game.goal.symbol) root["goal"].refuse("must not use the start's symbol");
  readMoves(game, root["moves"]);
  readFeature(game, root["feature"]);

  if (const auto judge = root.find("judge"))
    game.judgedBySimulation = judge->choice({"moves", "simulation"}) == 1;

  if (const auto hills = root.find("hills")) {
    game.hills = readHills(game, *hills);
  } else {
    const Field patterns = root["patterns"];
    patterns.allowOnly("rule keepRows");
    game.patternRule = static_cast<PatternRule>(patterns["rule"].choice({"pairs", "3x3"}));
    game.patternsKeepRows = patterns.flag("keepRows");
  }
  if (const auto lstm = root.find("lstm")) {
    lstm->allowOnly("memory head");
    game.lstm = {(*lstm)["memory"].integer(4, 512), (*lstm)["head"].integer(4, 512)};
  }
  return game;
}

}  // namespace tw
