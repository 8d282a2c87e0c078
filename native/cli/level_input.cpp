#include "native/cli/level_input.hpp"

#include "native/io/library.hpp"
#include "native/io/progress.hpp"
#include "shared/base/json.hpp"
#include "shared/import/legend.hpp"
#include "shared/import/marks.hpp"

namespace tw {
namespace {

class Marking {
 public:
  Marking(const Game& game, bool place) : game_(game), place_(place) {}

  void visit(Level& level) {
    if (!lacksMarks(game_, level)) return;
    ++lacking_;
    if (place_) level = withMarks(game_, std::move(level));
    placed_ += place_ && !lacksMarks(game_, level) ? 1 : 0;
  }

  void report() const {
    if (lacking_ == 0) return;
    tell(text(
        counted(lacking_, "level"), " had ", describeLack(game_),
        place_ ? text("; they were placed in ", grouped(placed_), '.') : "; --place-marks places them."));
  }

 private:
  const Game& game_;
  bool place_;
  std::int64_t lacking_ = 0;
  std::int64_t placed_ = 0;
};

}  // namespace

std::vector<Option> LevelInput::options(std::vector<Option> others, const std::string& flag) {
  others.push_back({flag, &files, "Level files, Tiled maps, folders of them, or - for standard input",
                    !flag.starts_with('-')});
  others.push_back({"--legend", &legend, "A VGLC legend, for levels with other symbols than the game's"});
  others.push_back({"--place-marks", &placeMarks, "Place a start and a goal in levels that lack them"});
  return others;
}

Alphabet LevelInput::alphabet(const Game& game) const {
  if (legend.empty()) return game.alphabet();
  Alphabet both = parseLegend(readFile(legend, kMaxDocumentBytes), nameOf(legend)).alphabetFor(game);
  if (const std::string changes = describeAliases(game, both); !changes.empty())
    tell(text("Reading ", changes, '.'));
  return both;
}

void LevelInput::forEach(const Game& game, const SampleReceiver& receive) const {
  Marking marking(game, placeMarks);
  forEachSample(files, alphabet(game), [&](Sample&& sample, const Origin& origin) {
    marking.visit(sample.level);
    receive(std::move(sample), origin);
  });
  marking.report();
}

std::vector<Sample> LevelInput::load(const Game& game, std::vector<Origin>* origins) const {
  Marking marking(game, placeMarks);
  std::vector<Sample> samples;
  collectSamples(files, alphabet(game), [&](Sample&& sample, const Origin& origin) {
    samples.push_back(std::move(sample));
    if (origins != nullptr) origins->push_back(origin);
  });
  for (Sample& sample : samples) marking.visit(sample.level);
  marking.report();
  return samples;
}

std::string LevelInput::sourceLine(const Origin& origin) const {
  if (files.size() == 1 && files.front().native() == origin.file.native()) return {};
  return text(R"(META {"type": "source", "file": )", jsonString(origin.file.native()), "}\n");
}

}  // namespace tw
