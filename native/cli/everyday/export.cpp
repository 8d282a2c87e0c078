#include "native/cli/everyday/commands.hpp"
#include "native/io/library.hpp"
#include "native/io/png.hpp"
#include "native/io/progress.hpp"
#include "shared/render/sheet.hpp"

namespace tw {
namespace {

class Export : public Command {
  std::string game_;
  std::vector<Path> files_;
  Path out_;

 public:
  Usage usage() override {
    return {"export",
            "Write levels as a Tiled JSON map, with its tileset beside it",
            "tilewright export --game mario levels.lvl --out map.json",
            {gameOption(game_),
             levelFilesOption(files_),
             {"--out", &out_, "The map; the tileset is NAME-tileset.png", true}}};
  }

  void run() override {
    const GameFolder folder(game_);
    const Path tileset = Path(out_).replace_filename(out_.stem().string() + "-tileset.png");
    const TiledMap map = exportTiled(folder.game, folder.art(), loadLevels(files_, folder.game.alphabet()),
                                     tileset.filename().string());
    checkWritable(out_);
    writeFile(tileset, encodePng(map.tileset));
    writeFile(out_, map.json);
    tell(text("Wrote ", out_.string(), " and ", tileset.string()));
  }
};

}  // namespace

std::shared_ptr<Command> exportCommand() { return std::make_shared<Export>(); }

}  // namespace tw
