#include <nlohmann/json.hpp>
#include <sstream>

#include "shared/import/level_file.hpp"
#include "shared/repair/repair.hpp"
#include "tests/support/games.hpp"

namespace tw::test {
namespace {

using Rows = std::initializer_list<std::string_view>;

std::string why(std::string_view game, Rows rows) {
  return Judge(gameOf(game)).analyse(levelOf(rows)).reason;
}

/// For what the judge and a search in play must both allow, or both refuse.
bool winnable(std::string_view name, Rows rows) {
  const Level level = levelOf(rows);
  CAPTURE(toText(level));
  const bool playable = Judge(gameOf(name))(level).playable();
  CHECK(playable == !searchForRun(Simulation(gameOf(name), level)).run.empty());
  return playable;
}

/// The game with one value set, at a path such as "tiles/2/open".
Game with(std::string_view name, std::string_view path, std::string_view value) {
  Json document = Field::parse(gameText(name), name).json();
  Json* place = &document;
  std::istringstream keys{std::string(path)};
  for (std::string key; std::getline(keys, key, '/');)
    place = place->is_array() ? &(*place)[std::stoi(key)] : &(*place)[key];
  *place = Json::parse(value);
  return parseGame(document.dump(), "game.json");
}

}  // namespace

TEST_CASE("an unplayable level's reason names the cause") {
  CHECK(why("dungeon", {"{-}k"}) == "the key is behind its own door");
  CHECK(why("dungeon", {"kX{-}"}) == "the key cannot be reached");
  CHECK(why("dungeon", {"{kX}"}) == "no chain of moves reaches the door");
  CHECK(why("dungeon", {"{kk}"}) == "it has 2 keys, and needs exactly 1");
  CHECK(why("maze", {"{}X-"}) == "it has 2 regions, and needs exactly 1");
  CHECK(why("crates", {"@$.."}) == "it has 1 crate but 2 targets");
  CHECK(why("crates", {"+$-@"}) == "it has 2 players, and needs exactly one");
  CHECK(why("crates", {"$-.", "-@-"}) == "the crate at row 0, column 0 can never be pushed onto a target");
  CHECK(why("crates", {"-$@."}) == "no order of pushes puts every crate in place");
  CHECK(why("ladders", {"G..", "...", ".M."}) == "the piece of gold at row 0, column 0 cannot be reached");
  CHECK(
      why("ladders", {".M.", "GBG"}) ==
      "no one run takes both the piece of gold at row 1, column 0 and the piece of gold at row 1, column 2");
  CHECK(why("meadow", {"{-^^^-}", "XXXXXXX"}) == "every way leads into the spikes");
  CHECK(why("meadow", {"{--e--}", "XXXXXXX"}) == "there is no room to get past the beetle");
  CHECK(why("meadow", {"{-G-}", "XXXXX"}) == "there is no key for the gate");
  CHECK(why("meadow", {"-{G}", "-XXX", "-XXX", "-XXX", "kXXX", "XXXX"}) ==
        "there is no way on from the key to the gate");
}

TEST_CASE("platforms, springs, spikes, enemies and gates work alike for the judge and in play") {
  CHECK(winnable("meadow", {"}", "=", "-", "{", "X"}));
  CHECK_FALSE(winnable("meadow", {"{", "=", "-", "}", "X"}));
  CHECK(winnable("meadow", {"--}", "--X", "--X", "--X", "--X", "--X", "{-X", "XSX"}));
  CHECK_FALSE(winnable("meadow", {"--}", "--X", "--X", "--X", "--X", "--X", "{-X", "XXX"}));
  CHECK(winnable("meadow", {"-------", "-------", "-------", "{-^^^-}", "XXXXXXX"}));
  CHECK_FALSE(winnable("meadow", {"{-^^^-}", "XXXXXXX"}));
  CHECK(winnable("meadow", {"-------", "-------", "{--e--}", "XXXXXXX"}));
  CHECK_FALSE(winnable("meadow", {"{--e--}", "XXXXXXX"}));
  CHECK(winnable("meadow", {"k-{-G}", "XXXXXX"}));
  CHECK_FALSE(winnable("meadow", {"--{-Gk}", "XXXXXXX"}));
}

TEST_CASE("so do ladders, ropes and joined sides") {
  CHECK(winnable("cliffs", {"o--", "XHX", "XHX", "XHX", "{HX"}));
  CHECK(winnable("cliffs", {"{--", "XHX", "XHX", "oHX"}));
  CHECK_FALSE(winnable("cliffs", {"o--", "X-X", "X-X", "X-X", "{-X"}));
  CHECK(winnable("cliffs", {"X{_______oX", "XX^^^^^^^XX"}));
  CHECK_FALSE(winnable("cliffs", {"X{-------oX", "XX^^^^^^^XX"}));
  CHECK(winnable("cliffs", {"{Xo", "XXX"}));
}

TEST_CASE("landing on an enemy removes it, and walking into it kills") {
  const Simulation above(gameOf("meadow"), levelOf({"X{X", "X-X", "XeX", "XXX"}));
  const Simulation beside(gameOf("meadow"), levelOf({"{--e", "XXXX"}));
  Player stomper = above.spawn();
  Player walker = beside.spawn();
  REQUIRE(above.things(stomper).size() == 1);
  for (int tick = 0; tick < 100; ++tick) {
    above.step(stomper, {});
    beside.step(walker, {});
  }
  CHECK((stomper.fate == Fate::kPlaying && above.things(stomper).empty()));
  CHECK(walker.fate == Fate::kKilled);
}

TEST_CASE("in Meadow, a search in play finishes the levels that are judged playable, and few others") {
  const Game& game = gameOf("meadow");
  // Patterns make unplayable levels as readily as playable ones, which search does not.
  const Recipe recipe{.classes = {2}, .windows = true, .keepRows = true};
  const CorpusMaker maker(game, recipe, examplesOf(game), "example");
  for (const bool playable : {true, false}) {
    Rate finished;
    for (const Level& level : maker.make({playable, 2}, 20, 3))
      finished.add(!searchForRun(Simulation(game, level)).run.empty());
    CHECK((playable ? finished.share() >= 0.99 : finished.share() <= 0.05));
  }
}

TEST_CASE("a search that runs out of budget says so, and never 'unsolvable'") {
  const Game& crates = gameOf("crates");
  for (const std::string_view name : {"crates", "ladders"}) {
    const Level level = examplesOf(gameOf(name)).back();
    Rate solved;
    for (int budget = 1; budget < 100000; budget *= 2) {
      const Outcome outcome = Judge(gameOf(name), budget)(level).outcome;
      REQUIRE((outcome == Outcome::kUnknown || outcome == Outcome::kPlayable));
      solved.add(outcome == Outcome::kPlayable);
    }
    CHECK((solved.hits > 0 && solved.hits < solved.count));
  }
  Level hard = Level::filled(16, 16, '-');
  for (int i = 0; i < 16; ++i) {
    hard[{2 + i / 4 * 2, 2 + i % 4 * 2}] = '$';
    hard[{11 + i / 4, 11 + i % 4}] = '.';
  }
  hard[{0, 0}] = '@';
  CHECK(Judge(crates)(hard).outcome == Outcome::kUnknown);
  CHECK_FALSE(repair(crates, anyPairs(), hard));
}

TEST_CASE("each kind of measure") {
  const Level stairs = levelOf({"---X", "--XX", "-XXX"});
  CHECK(measureOf(mario(), "density", stairs) == doctest::Approx(0.5));
  CHECK(measureOf(mario(), "linearity", stairs) == doctest::Approx(1));
  CHECK(measureOf(mario(), "leniency", stairs) == doctest::Approx(0.75));
  CHECK(measureOf(mario(), "linearity", levelOf({"X--X", "X--X"})) == doctest::Approx(0.5));
  CHECK(measureOf(mario(), "path", stairs) == -1);
  for (const Game* game : {&mario(), &hills()}) {
    CHECK(measureOf(*game, "jumps", levelOf({"-----", "--}--", "{-X--", "XXXXX"})) == 1);
    CHECK(measureOf(*game, "jumps", levelOf({"{--}", "XXXX"})) == 0);
  }
  const Level maze = levelOf({"{-X-", "X-X-", "}-XX"});
  CHECK(measureOf(gameOf("maze"), "regions", maze) == 2);
  CHECK(measureOf(gameOf("maze"), "longest-path", maze) == 4);
  CHECK(measureOf(gameOf("maze"), "symmetry", levelOf({"X--X", "X---"})) == 0.75);
  CHECK(measureOf(with("maze", "wrap", "true"), "regions", maze) == 1);
  const Level dungeon = levelOf({"k-{e}"});
  CHECK(measureOf(gameOf("dungeon"), "to-key", dungeon) == 2);
  CHECK(measureOf(gameOf("dungeon"), "to-door", dungeon) == 4);
  CHECK(measureOf(gameOf("dungeon"), "features", dungeon) == 1);
  CHECK(measureOf(gameOf("crates"), "pushes", levelOf({"@-$-.*"})) == 2);
  CHECK(measureOf(gameOf("crates"), "crates", levelOf({"@-$-.*"})) == 2);
  CHECK(measureOf(gameOf("ladders"), "digs", levelOf({"M.", "Bb", "BG"})) == 1);
}

TEST_CASE("a limit may be on the solution too") {
  const Game game = with("crates", "limits/path", R"({"least": 3})");
  CHECK(Judge(game).analyse(levelOf({"@$."})).reason == "it has path cost 1, and needs at least 3");
  CHECK(Judge(game)(levelOf({"@--$."})).playable());
}

TEST_CASE("rules that cannot work together are refused with the reason, and a slip gets a suggestion") {
  CHECK_REFUSED(with("crates", "moves/0/needs", R"("ground")"),
                "tiles[3]: '$' is a crate, and crates do not fall");
  CHECK_REFUSED(with("crates", "play", R"("real-time")"),
                "moves[3]: pushing and digging go a tile at a time");
  CHECK_REFUSED(with("mario", "play", R"("turns")"), "moves[0]: in a game that is played in turns");
  CHECK_REFUSED(with("cave", "tiles/2/platform", "true"), "'2' needs gravity");
  CHECK_REFUSED(with("ladders", "tiles/6/enemy", "true"), "'E' walks in real time");
  CHECK_REFUSED(with("meadow", "tiles/6/hazard", "true"),
                R"(cannot be both "hazard", which can be entered, and "spring")");
  CHECK_REFUSED(with("meadow", "tiles/9/lockedBy", R"("X")"),
                R"('X' opens a lock, so it must be a "pickup")");
  CHECK_REFUSED(with("maze", "win", R"(["reach", "collect"])"), R"(win: "collect" needs a tile)");
  CHECK_REFUSED(with("maze", "physics", R"({"jump": 2})"), "the moves follow from the physics");
  CHECK_REFUSED(with("cave", "measures/0/tiles", R"("2X")"), "recipe: its classes count one kind of tile");
  CHECK_REFUSED(with("meadow", "measures/0/name", R"("file")"), "choose another name");
  CHECK_REFUSED(with("meadow", "tiles/5/hazzard", "true"), "did you mean 'hazard'?");
  CHECK_REFUSED(with("maze", "measures/0", R"("simmetry")"), "did you mean 'symmetry'?");
  CHECK_REFUSED(with("maze", "recipe/search/ranges/path", R"({"least": 9})"), R"(needs a "most")");
  CHECK_REFUSED(with("maze", "limits/region", "1"), "did you mean 'regions'?");
  CHECK_REFUSED(with("crates", "win/0", R"("covr")"), "did you mean 'cover'?");
}

TEST_CASE("a version 1 game has the rules and the recipe of today's") {
  for (const char* name : {"mario", "cave", "hills", "tower"}) {
    CAPTURE(name);
    const Definition old =
        parseDefinition(fileText(text("tests/fixtures/version-1/", name, "/game.json")), "game.json");
    const Definition& now = definitionOf(name);
    CHECK(old.game.playsLike(now.game));
    CHECK(old.game.feature().name == now.game.feature().name);
    for (const char* measure : {"path", "density", "linearity", "leniency", "features"})
      CHECK(old.game.findMeasure(measure));
    const auto parts = [](const Recipe& r) {
      return std::tuple(r.classes, r.windows, r.keepRows, r.meanCounts, r.hills.has_value(), r.lstm);
    };
    CHECK(parts(old.recipe) == parts(now.recipe));
    CHECK(old.rowsInView == (now.recipe.hills ? 16 : kMaxRows));
  }
}

TEST_CASE("Sokoban's files read as they are") {
  const auto read = [](std::string_view file) {
    return levelsOf(readLevelFile(file, gameOf("crates").alphabet(), "a.sok"));
  };
  const std::vector two(2, levelOf({"--####", "###--#", "#+$--#", "#####-"}));
  const std::string rows = "  ####\n###  #\n#+$  #\n#####\n";
  CHECK(read(text("; 1\n", rows, "\n; 2\n\n", rows)) == two);
  CHECK(
      read(text("\xef\xbb\xbf", rows, "Title: One\nAuthor: A model\nComment:\nIt is small.\nComment-End:\n\n",
                rows, "Title: Two\n")) == two);
  CHECK(read(text("Level 1\n-------\n", rows, "\nLevel 2\n'Small'\n\n", rows)) == two);
  CHECK(read(text(";a set; small\n", rows, '\n', rows)) == two);
  CHECK(read("@$.  \r\n     \r\n#\r\n") == std::vector{levelOf({"@$.--", "-----", "#----"})});
  CHECK(read("@,$,.\n#,-,#\n") == std::vector{levelOf({"@$.", "#-#"})});
  CHECK_REFUSED(read("#####\n#@ x#\n#####\n"), "a.sok:2:4: 'x' is not one of this game's tiles");
}

}  // namespace tw::test
