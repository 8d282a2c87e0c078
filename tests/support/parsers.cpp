#include "tests/support/parsers.hpp"

#include <nlohmann/json.hpp>

#include "shared/base/bytes.hpp"
#include "shared/game/rules_text.hpp"
#include "shared/import/legend.hpp"
#include "shared/import/level_file.hpp"
#include "shared/import/marks.hpp"
#include "shared/import/segments.hpp"
#include "shared/import/tiled_export.hpp"
#include "shared/link/link.hpp"
#include "shared/link/packing.hpp"
#include "shared/model/onnx_metadata.hpp"
#include "shared/render/contact_sheet.hpp"
#include "shared/study/result_tables.hpp"
#include "tests/support/games.hpp"

namespace tw::test {
namespace {

/// What we wrote ourselves must be read: a refusal in `holds` is a bug too.
void ensure(std::string_view property, const std::function<bool()>& holds) {
  bool held = false;
  const std::string refusal = refusalOf([&] { held = holds(); });
  if (!held) throw std::logic_error(text("broken: ", property, ' ', refusal));
}

const Level kSmall = levelOf({"------", "-{<>}-", "XX[]XX"});

std::vector<std::string> levelSeeds() {
  const std::vector two{kSmall, kSmall};
  const std::string plain = toText(Sample{kSmall, 1});
  return {plain, gzip(plain), "\xef\xbb\xbfMy levels\r\n  --x-\r\n\r\n  {--}\r\nMETA {}\r\n\r\n# 2\n-{}\nXXX",
          exportTiled(mario(), plainArt(definitionOf(mario())), two, "tiles.png").json};
}

void exerciseLevel(std::string_view input) {
  const std::vector<Sample> samples = readLevelFile(input, mario().alphabet(), "input");
  const std::string written = toStoredText(samples);
  ensure("levels round-trip",
         [&] { return readLevelFile(written, mario().alphabet(), "written") == samples; });
  const Level& first = samples.front().level;
  if (first.size() > 2000) return;
  ensure("placing marks changes two tiles at most",
         [&] { return hammingDistance(first, withMarks(mario(), first)) <= 2; });
  chooseSegments(mario(), definitionOf(mario()).recipe.classes, std::vector<std::vector<Level>>{{first}}, 1,
                 1);
}

std::vector<std::string> gameSeeds() {
  return {gameText("mario"),
          gameText("cave"),
          gameText("tower"),
          gameText("hard-hills"),
          gameText("meadow"),
          gameText("ladders"),
          gameText("vault"),
          gameText("cliffs"),
          fileText("tests/fixtures/version-1/mario/game.json"),
          R"({"tiles": {"?": ["solid", "question block"], "E": ["enemy"], "X": ["solidtop"]}})",
          R"({"format": "tilewright-art", "version": 1, "backdrop": ["#000000", "#ffffff"],
              "palette": {"r": "#ff000080"}, "sprites": {"a": ["r.", ["#00ff00", "#0000ff"]]},
              "layers": [{"on": "X{", "draw": ["a"], "if": {"ne": "-"}, "unless": {"s": "X"},
                          "rows": [0, 2], "chance": 0.5, "at": [-3, 4], "mirror": true}]})"};
}

/// The files of a game's folder, and a legend.
void exerciseGame(std::string_view input) {
  if (input.find("-art") != std::string_view::npos) {
    render(mario(), parseArt(definitionOf(mario()), input, "input"), kSmall);
  } else if (input.find("\"format\"") == std::string_view::npos) {
    describeAliases(mario(), parseLegend(input, "input").alphabetFor(mario()));
  } else {
    const Game game = parseGame(input, "input");
    ensure("a game round-trips",
           [&] { return parseGame(Field::parse(input, "input").json().dump(), "written").playsLike(game); });
    Level level = Level::filled(6, 6, game.empty());
    level.fill({5, 0}, {5, 5}, game.tiles[1].symbol);
    level = withMarks(game, level);
    describeRules(game);
    Judge judge(game);
    judge.analyse(level);
    render(game, plainArt({game}), level, routeOverlay(judge, level));
  }
}

std::vector<std::string> linkSeeds() {
  return {
      "game=cave&source=lstm.0123abcd&seed=7&features=2&temperature=0.50&width=40&show=all&sort=path&top=9",
      "page=compare&compared=lstm_corpus&samples=100&x=leniency&bin=3&lesson=gan&step=2&presenting=1",
      "page=level&latent=0.1_-2&draw=3&walk=0.5&zoom=2&playing=1&racers=search_agent-a-1&episode=2&level=\n" +
          toText(kSmall),
      "source=linked&linked=\n" + toText(kSmall),
      "page=results&group=1&arm=1&run=2&stage=3&ownResults=\n{}",
      "page=level&playing=1&pausedAt=4&runs=\naabbc",
      "source=file.1&with=\nlevels,cave,file.1,0,1,5\ntX{}X\n",
      toLink({.game = "cave"})};
}

/// A mutated link fails its checksums, so they are made here: what follows a line break is packed.
void exerciseLink(std::string_view input) {
  const std::size_t end = input.find('\n');
  const std::string settings =
      text(input.substr(0, end), end == std::string_view::npos ? "" : pack(input.substr(end + 1)));
  const AppState state = parseLink(
      input.starts_with('#') ? std::string(input) : text("#v1-", contentHash(settings), '&', settings));
  ensure("a link round-trips", [&] {
    const AppState rounded = parseLink(toLink(state));  // links keep two decimals
    return parseLink(toLink(rounded)) == rounded;
  });
}

std::string protobufField(int number, std::string_view bytes) {
  std::string field(1, static_cast<char>(number << 3 | 2));
  std::size_t size = bytes.size();
  for (; size > 0x7f; size >>= 7) field += static_cast<char>(size | 0x80);
  return text(field, static_cast<char>(size), bytes);
}

std::string modelWith(std::string_view card, std::string_view game) {
  const auto entry = [](std::string_view key, std::string_view value) {
    return protobufField(14, protobufField(1, key) + protobufField(2, value));
  };
  return "\x08\x08" + entry(kCardKey, card) + entry(kGameKey, game);
}

const std::string& caveText() {
  static const std::string document = gameText("cave");
  return document;
}

std::vector<std::string> cardSeeds() {
  const std::string onnx = fileText("assets/models/cave/lstm.onnx");
  Model model = readModel(onnx, "lstm");
  const std::string lstm = cardText(model);
  model.card.family = Family::kCgan;
  model.card.recipe = "tuned";
  model.card.features = 2;
  return {lstm, cardText(model), modelWith(lstm, caveText())};
}

/// A whole file or, since mutation would spoil its lengths, a card to be put into one.
void exerciseCard(std::string_view input) {
  const std::string onnx = input.starts_with('\x08') ? std::string(input) : modelWith(input, caveText());
  const Model model = readModel(onnx, "input");
  if (model.card.scores) describe(*model.card.scores);
  ensure("a card round-trips", [&] {
    const std::string card = cardText(model);
    return cardText(readModel(modelWith(card, readOnnxMetadata(onnx, "input").at(kGameKey)), "written")) ==
           card;
  });
}

std::vector<std::string> resultsSeeds() {
  const std::vector<Sample> samples{{smallCorpus(cave())[0].levels[0], 1},
                                    {smallCorpus(cave())[1].levels[0], 1}};
  const Run scored{
      .seed = 1,
      .scores = Reference(cave(), levelsOf(smallCorpus(cave()), true), false).score(samples),
      .levels = packLevels(samples),
      .stages = {{.step = 10, .playable = {1, 2}, .playableAndCorrect = {1, 2}, .usable = {0, 2}}}};
  const Results generators{"Title",
                           "Method",
                           {{"cave", "LSTM", {.recipe = "own"}, {scored}},
                            {"cave",
                             "GAN",
                             {.family = Family::kRumi, .recipe = "paper", .features = 1},
                             {scored},
                             {{"playable", 50}}}}};
  const auto agent = [](std::string_view recipe) {
    const Run run{.seed = 1, .model = "agent-a-1.0123abcd", .ticks = {{300, 0, 420}, {510}}};
    return Arm{"hills", "Agent", {.family = Family::kAgent, .recipe = std::string(recipe)}, {run, run}};
  };
  const Results agents{
      "Title", "Method", {agent("a"), agent("b"), agent(kSearchArm)}, {{"hills", "One"}, {"hills", "Two"}}};
  return {resultsText(generators), compactResultsText(generators), resultsText(agents)};
}

void exerciseResults(std::string_view input) {
  const Results results = parseResults(input, "input");
  for (const ResultTable& sheet : tablesOf(results)) {
    toMarkdown(toTable(sheet));
    toAlignedText(toTable(sheet));
  }
  toCsv(runsTable(results));
  ensure("results round-trip", [&] {
    const std::string written = resultsText(results);
    return resultsText(parseResults(written, "written")) == written;
  });
}

}  // namespace

std::span<const Parser> parsers() {
  static constexpr std::array<Parser, 5> kAll{{{"level", levelSeeds, exerciseLevel},
                                               {"game", gameSeeds, exerciseGame},
                                               {"link", linkSeeds, exerciseLink},
                                               {"card", cardSeeds, exerciseCard},
                                               {"results", resultsSeeds, exerciseResults}}};
  return kAll;
}

}  // namespace tw::test
