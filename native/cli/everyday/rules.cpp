#include "native/cli/everyday/commands.hpp"
#include "native/io/library.hpp"
#include "shared/game/rules_text.hpp"

namespace tw {
namespace {

std::string toleranceOf(const Measure& measure) {
  if (measure.tolerance == 0) return {};
  return "; a target is met within " + fixed(measure.tolerance, measure.isWhole() ? 0 : 2);
}

class Rules : public Command {
  std::string game_;

 public:
  Usage usage() override {
    return {"rules",
            "Print a game's rules in words, with its tiles and measures",
            "tilewright rules --game ladders",
            {gameOption(game_)}};
  }

  void run() override {
    const Game game = GameFolder(game_).game;
    std::string page = printable(text(game.title, ", ", game.rows, " x ", game.columns,
                                      game.summary.empty() ? "" : ". ", game.summary)) +
                       "\n\n";
    for (const std::string& rule : describeRules(game)) page += printable(rule) + '\n';
    Table tiles;
    for (const Tile& tile : game.tiles) tiles.push_back({text(tile.symbol), tile.name});
    Table measures;
    for (const Measure& measure : game.measures)
      measures.push_back({measure.name, text(measure.kind->meaning, toleranceOf(measure))});
    print(text(page, "\nTiles:\n", toAlignedText(tiles), "\nMeasures:\n", toAlignedText(measures)));
  }
};

}  // namespace

std::shared_ptr<Command> rulesCommand() { return std::make_shared<Rules>(); }

}  // namespace tw
