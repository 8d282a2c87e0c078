#include "native/cli/everyday/commands.hpp"
#include "native/cli/level_input.hpp"
#include "native/io/library.hpp"
#include "native/io/png.hpp"
#include "shared/render/contact_sheet.hpp"

namespace tw {
namespace {

class Render : public Command {
  std::string game_;
  LevelInput input_;
  Path out_;
  int scale_ = 1;
  bool path_ = false;

 public:
  Usage usage() override {
    return {"render", "Draw a level, or a sheet of levels, as a PNG",
            "tilewright render --game mario levels.lvl --path --scale 2 --out levels.png",
            input_.options({gameOption(game_),
                            outputOption(out_, "The PNG file", {".png"}),
                            {"--scale", &scale_, "Enlarges tiles from 16 pixels", false, Range{1, 16}},
                            {"--path", &path_, "Show the cheapest path, or how far the player gets"}})};
  }

  void run() override {
    const GameFolder folder(game_);
    const std::vector<Level> levels = levelsOf(input_.load(folder.game));
    const Art art = folder.art();
    checkWritable(out_);
    writeFile(out_, encodePng(renderContactSheet(folder.game, art, levels, path_, scale_)));
  }
};

}  // namespace

std::shared_ptr<Command> renderCommand() { return std::make_shared<Render>(); }

}  // namespace tw
