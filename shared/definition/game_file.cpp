#include "shared/definition/game_file.hpp"

#include "shared/definition/sections.hpp"

namespace tw {
namespace {

WinConditions readWin(const Field& root) {
  const auto list = root.find("win");
  if (!list) return {.reach = true};
  WinConditions win;
  for (const Field& item : list->items(1, 3))
    *std::array{&win.reach, &win.collect, &win.cover}[item.choice({"reach", "collect", "cover"})] = true;
  return win;
}

std::string optionalText(const Field& root, std::string_view key) {
  const auto field = root.find(key);
  return field ? field->string() : "";
}

/// Whether an optional key has the second of its two values.
bool chooses(const Field& root, std::string_view key, std::string_view usual, std::string_view other) {
  const auto field = root.find(key);
  return field && field->choice({usual, other}) == 1;
}

}  // namespace

Range readRange(const Field& field, int least, int most) {
  const auto ends = field.items(2, 2);
  const int first = ends[0].integer(least, most);
  return {first, ends[1].integer(first, most)};
}

TileSet readTileSet(const Game& game, const Field& field) {
  TileSet tiles = 0;
  for (const char symbol : field.symbols()) {
    if (!game.hasTile(symbol)) field.refuse('\'', symbol, "' is not one of the game's tiles");
    tiles |= game.setOf(symbol);
  }
  return tiles;
}

char readSymbol(const Game& game, const Field& field) {
  const std::string symbol = field.string();
  if (symbol.size() != 1 || !game.hasTile(symbol[0]))
    field.refuse('\'', symbol, "' is not one of the game's tiles");
  return symbol[0];
}

const Recipe& Definition::needRecipe() const {
  if (recipe.classes.empty() && !recipe.search) {
    refuse(
        game.title,
        R"( has no "recipe" with "classes" or "search" in its game.json, so no corpus or model can be made for it)");
  }
  return recipe;
}

Definition parseDefinition(std::string_view document, std::string_view source) {
  const Field root = Field::parse(document, source, "game", kGameVersion);
  const int version = root["version"].integer(1, kGameVersion);
  root.allowOnly(text(
      "format version name title rows columns tiles wall start goal moves judge ",
      version == 1 ? "rowsInView feature patterns hills lstm"
                   : "summary note spaces win outside wrap play physics measures limits variety recipe"));
  Definition definition;
  Game& game = definition.game;
  game.name = root["name"].string();
  if (!isOwnName(game.name))
    root["name"].refuse("must be lower-case letters, digits and hyphens; \"title\" takes any text");
  game.title = root["title"].string();
  game.summary = optionalText(root, "summary");
  game.note = optionalText(root, "note");
  game.rows = root["rows"].integer(4, 128);
  game.columns = root["columns"].integer(4, 128);
  if (const auto view = root.find("rowsInView")) definition.rowsInView = view->integer(4, game.rows);
  game.spacesAreEmpty = chooses(root, "spaces", "ignored", "empty");
  game.win = readWin(root);
  game.solidOutside = chooses(root, "outside", "void", "solid");
  game.wraps = root.flag("wrap");
  game.inTurns = chooses(root, "play", "real-time", "turns");
  game.judgedBySimulation = chooses(root, "judge", "moves", "simulation");
  readTiles(game, root, version);
  readMoves(game, root, version);
  checkCombination(game, root);
  game.steps = compileMoves(game);
  readMeasures(game, root, version);
  definition.recipe = readRecipe(game, root, version);
  return definition;
}

}  // namespace tw
