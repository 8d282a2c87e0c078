#include <algorithm>

#include "shared/model/blame.hpp"
#include "shared/model/constraints.hpp"
#include "tests/support/games.hpp"

namespace tw::test {
namespace {

/// The game's column LSTM.
Model shipped(std::string_view game) {
  const char* file = game == "mario"  ? "retired/lstm.30645ba3"
                     : game == "cave" ? "retired/lstm.e005bc7d"
                                      : "lstm";
  return readModel(fileText(text("assets/models/", game, '/', file, ".onnx")), "lstm.onnx");
}

Model modelOf(const Game& game) { return untrainedModel(definitionOf(game), {.pairs = pairsOf(game)}); }

/// Stands in for a network with no opinions: the noise alone picks each tile.
void followTheNoise(Call& call) {
  std::vector<float>& tiles = call.outputs[0].values;
  const auto kinds = std::ssize(call.inputs[2].values) / std::ssize(tiles);
  auto noise = call.inputs[2].values.begin();
  for (float& tile : tiles) {
    tile = static_cast<float>(std::max_element(noise, noise + kinds) - noise);
    noise += kinds;
  }
}

}  // namespace

TEST_CASE("a model's card and game are read from its file") {
  const std::string onnx = fileText("assets/models/cave/retired/lstm.e005bc7d.onnx");
  const Model model = readModel(onnx, "m.onnx");
  CHECK(model.card.id() == "lstm");
  CHECK(model.game.playsLike(cave()));
  // The shipped card is of version 1, and takes these from the recipe in its game.
  CHECK(model.card.classes == std::vector{1, 2, 3});
  CHECK(shipped("hills").card.lstm == LstmShape{32, 16, true});
  CHECK((model.card.can().inpainting && !model.card.can().latent));
  CHECK_REFUSED(readModel(onnx.substr(0, onnx.size() - 9), "m.onnx"), "m.onnx: is cut off");
  CHECK_REFUSED(readModel("\x08\x08", "m.onnx"), "has no Tilewright card");
  std::string newer = onnx;
  newer.replace(newer.find("\"version\": 1", newer.find("tilewright-card")), 12, "\"version\": 7");
  CHECK_REFUSED(readModel(newer, "m.onnx"), "card format version 7");
}

TEST_CASE("a sample's noise does not depend on its batch") {
  const Model model = shipped("cave");
  const Request request{.seed = 3, .raw = true};
  const auto together = generate(model, request, 0, 7, followTheNoise);
  for (int i = 0; i < 7; ++i) CHECK(generate(model, request, i, 1, followTheNoise)[0] == together[i]);
  CHECK(together[0].level != together[3].level);
  CHECK(together[4].asked == 2);
}

TEST_CASE("kept tiles stay whatever the network wants") {
  const Model model = shipped("mario");
  Level keep = smallCorpus(mario())[1].levels[0];
  keep.fill({0, 10}, {13, 20}, '*');
  const Level level = generate(model, {.keep = keep, .raw = true}, 0, 1, followTheNoise)[0].level;
  CHECK(differences(level, keep) == keep.find('*'));
  CHECK(level.find('{').size() == 1);
}

TEST_CASE("a request that a model cannot take is refused") {
  Model model = shipped("mario");
  const auto start = [&](const Request& request) { return startSampler(model, request, 0, 1); };
  CHECK_REFUSED(start({.columns = 1001}), "from 4 to 1,000 columns");
  CHECK_REFUSED(start({.temperature = -1}), "temperature");
  CHECK_REFUSED(start({.features = 500}), "cannot hold 500 pipes");
  CHECK_REFUSED(start({.features = 1, .keep = smallCorpus(mario())[2].levels[0]}), "already hold 3 pipes");
  Level keep = Level::filled(14, 32, '*');
  keep[{5, 5}] = '<';
  keep[{5, 6}] = 'Q';
  CHECK_REFUSED(start({.keep = keep}), "'Q' at row 5, column 6");
  model.card.family = Family::kRumi;
  CHECK_REFUSED(start({.columns = 40}), "use lstm");
}

TEST_CASE("a wide level's positions begin and end like a training level's") {
  const Model model = shipped("mario");
  const Constraints constraints(model, {.columns = 200});
  DecoderState decoder(model, 200);
  std::vector<int> positions;
  for (const Level blank = decoder.level(); !decoder.finished(); decoder.append(blank))
    positions.push_back(constraints.conditioning(decoder, 0).position);
  CHECK(positions.front() == 0);
  CHECK(positions.back() == 31);
  CHECK(std::ranges::count(positions, mario().start.columns.first) == 1);
  CHECK(std::ranges::count(positions, mario().goal.columns.first) == 1);
}

TEST_CASE("blame falls on failed levels only, where they went wrong") {
  for (const Game* game : {&mario(), &cave()}) {
    for (const auto& [kind, levels] : smallCorpus(*game)) {
      for (const Level& level : levels) {
        REQUIRE(blame(modelOf(*game), level, kind.features).has_value() != kind.playable);
        REQUIRE(blame(modelOf(*game), level, kind.features + 1));
      }
    }
  }
  Level level = smallCorpus(mario())[0].levels[0];
  level[{2, 17}] = ']';
  CHECK(blame(modelOf(mario()), level, 1) == Range{17, 17});
  Level keyless = examplesOf(gameOf("meadow")).front();
  const int enemies = gameOf("meadow").countFeatures(keyless);
  const Model meadow = untrainedModel(definitionOf("meadow"), {.pairs = anyPairs()});
  CHECK_FALSE(blame(meadow, keyless, enemies));
  std::ranges::replace(keyless.tiles, 'k', '-');
  CHECK(blame(meadow, keyless, enemies));
}

TEST_CASE("rejection gives up on a model that makes nothing usable") {
  const Model model = modelOf(cave());
  RejectionFilter rejection(model, {});
  for (int i = 1; i < 5000; ++i) REQUIRE_FALSE(rejection.keeps({}, {}));
  CHECK_REFUSED(rejection.keeps({}, {}), "gave up after 5,000 samples");
  CHECK(RejectionFilter(model, {.raw = true}).keeps({}, {}));
}

}  // namespace tw::test
