#include "shared/repair/repair.hpp"

#include <algorithm>

#include "native/cli/everyday/commands.hpp"
#include "native/cli/level_input.hpp"
#include "native/io/library.hpp"
#include "native/io/progress.hpp"
#include "shared/base/json.hpp"

namespace tw {
namespace {

/// The changes as Sturgeon's list of tiles, which also says what each tile was and is.
std::string changesLine(const Level& before, const Level& after) {
  std::vector<std::string> positions;
  std::string was;
  std::string now;
  for (const Position at : differences(before, after)) {
    positions.push_back(text('[', at.row, ", ", at.column, ']'));
    was += before[at];
    now += after[at];
  }
  return text(R"(META {"type": "geom", "shape": "tile", "group": "repair", "data": [)", join(positions, ", "),
              R"(], "was": )", jsonString(was), R"(, "now": )", jsonString(now), "}\n");
}

class Repair : public Command {
  std::string game_;
  LevelInput input_;
  Path corpus_;

 public:
  Usage usage() override {
    return {"repair", "Make levels playable and well-formed with few changes",
            "tilewright repair --game cave broken.lvl > mended.lvl",
            input_.options({gameOption(game_), referenceOption(corpus_)})};
  }

  void run() override {
    const GameFolder folder(game_);
    const Game& game = folder.game;
    const PairRules pairs = folder.hasCorpus() || !corpus_.empty()
                                ? learnPairs(game, folder.playableCorpus(corpus_))
                                : anyPairs();
    std::int64_t levels = 0;
    std::int64_t beyondRepair = 0;
    std::vector<int> changes;
    LevelJoiner joiner;
    input_.forEach(game, [&](const Sample& sample, const Origin& origin) {
      const std::optional<Level> mended = repair(game, pairs, sample.level, sample.asked);
      if (!mended) {
        tell(text("level ", levels, ": no repair was found; it is printed unchanged",
                  remarkOn(origin, levels)));
        ++beyondRepair;
      }
      const Level& result = mended ? *mended : sample.level;
      std::string notes;
      if (result != sample.level) {
        changes.push_back(hammingDistance(sample.level, result));
        notes = changesLine(sample.level, result);
      }
      print(joiner.add({result, sample.asked}, notes + input_.sourceLine(origin)));
      ++levels;
    });
    print(joiner.finish());
    std::ranges::sort(changes);
    tell(text(counted(levels, "level"), ": ", grouped(std::ssize(changes)), " repaired, ",
              grouped(levels - std::ssize(changes) - beyondRepair), " already sound, ", grouped(beyondRepair),
              " beyond repair",
              changes.empty() ? ""
                              : text(". Tiles changed: median ", changes[changes.size() / 2], ", most ",
                                     changes.back())));
  }
};

}  // namespace

std::shared_ptr<Command> repairCommand() { return std::make_shared<Repair>(); }

}  // namespace tw
