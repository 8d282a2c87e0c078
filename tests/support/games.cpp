#include "tests/support/games.hpp"

#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

namespace tw::test {

std::string fileText(std::string_view path) {
  const std::ifstream file(text(TILEWRIGHT_ROOT "/", path), std::ios::binary);
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

bool hasReferenceData() { return !referenceText("README.md").empty(); }
std::string referenceText(std::string_view path) { return fileText(text("../shared/data/", path)); }
std::string gameText(std::string_view name) {
  const std::string builtIn = fileText(text("assets/games/", name, "/game.json"));
  return builtIn.empty() ? fileText(text("tests/fixtures/games/", name, ".json")) : builtIn;
}

const Definition& definitionOf(std::string_view name) {
  static std::map<std::string, Definition, std::less<>> read;
  const auto known = read.find(name);
  return (known != read.end() ? known : read.emplace(name, parseDefinition(gameText(name), name)).first)
      ->second;
}

const Definition& definitionOf(const Game& game) { return definitionOf(game.name); }
const Game& gameOf(std::string_view name) { return definitionOf(name).game; }
const Game& mario() { return gameOf("mario"); }
const Game& cave() { return gameOf("cave"); }
const Game& hills() { return gameOf("hills"); }

std::vector<std::string> everyGame() {
  std::vector<std::string> names;
  for (const char* folder : {TILEWRIGHT_ROOT "/assets/games", TILEWRIGHT_ROOT "/tests/fixtures/games"}) {
    for (const auto& entry : std::filesystem::directory_iterator(folder))
      names.push_back(entry.path().stem());
  }
  std::ranges::sort(names);
  return names;
}

double measureOf(const Game& game, std::string_view name, const Level& level) {
  return Judge(game).analyse(level).measures.at(game.findMeasure(name).value_or(-1)).value_or(-1);
}

std::vector<Level> examplesOf(const Game& game) {
  const std::string levels = fileText(text("assets/games/", game.name, "/example.lvl"));
  return levels.empty() ? std::vector<Level>() : readLevels(levels, game.alphabet(), "example");
}

const Corpus& smallCorpus(const Game& game) {
  static std::map<std::string, Corpus> made;
  Corpus& corpus = made[game.name];
  if (!corpus.empty()) return corpus;
  const CorpusMaker maker(game, definitionOf(game).recipe, examplesOf(game), "example");
  for (const CorpusClass kind : corpusClasses(definitionOf(game).recipe))
    corpus.push_back({kind, maker.make(kind, 60, 5)});
  return corpus;
}

const PairRules& pairsOf(const Game& game) {
  static std::map<std::string, PairRules> learned;
  if (!learned.contains(game.name)) learned[game.name] = learnPairs(game, examplesOf(game));
  return learned[game.name];
}

Level levelOf(std::initializer_list<std::string_view> rows) {
  return {static_cast<int>(rows.size()), static_cast<int>(rows.begin()->size()), join(rows, "")};
}

Level noiseLevel(const Game& game, Random& random) {
  const int rows = 3 + random.below(12);
  Level level = Level::filled(rows, 3 + random.below(20), game.empty());
  const float solid = 0.1F + 0.35F * random.uniform();
  for (char& symbol : level.tiles) {
    const Tile& tile = game.tiles[random.below(game.tileCount())];
    if (random.uniform() < solid) symbol = tile.open ? 'X' : tile.symbol;
  }
  const int start = random.below(level.size());
  level.tiles[start] = game.start.symbol;
  level.tiles[(start + 1 + random.below(level.size() - 1)) % level.size()] = game.goal.symbol;
  return level;
}

std::string refusalOf(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

}  // namespace tw::test
