#include "native/cli/everyday/commands.hpp"
#include "native/cli/level_input.hpp"
#include "native/io/library.hpp"
#include "native/io/png.hpp"
#include "native/io/progress.hpp"
#include "native/io/replacing.hpp"
#include "shared/import/tiled_export.hpp"

namespace tw {
namespace {

class Export : public Command {
  std::string game_;
  LevelInput input_;
  Path out_;

 public:
  Usage usage() override {
    return {"export", "Write levels as a Tiled JSON map, with its tileset beside it",
            "tilewright export --game mario levels.lvl --out map.json",
            input_.options({gameOption(game_), outputOption(out_, "The map; the tileset is NAME-tileset.png",
                                                            {".json", ".tmj"})})};
  }

  void run() override {
    const GameFolder folder(game_);
    const Path tileset = Path(out_).replace_filename(out_.stem().string() + "-tileset.png");
    const std::vector<Level> levels = levelsOf(input_.load(folder.game));
    const Art art = folder.art();
    for (const Path& file : {out_, tileset}) checkWritable(file);
    const TiledMap map = exportTiled(folder.game, art, levels, tileset.filename().string());
    writeKeepingForeign(out_.parent_path(), {{tileset, encodePng(map.tileset)}, {out_, map.json}});
    tell(text("Wrote ", out_.string(), " and ", tileset.string()));
  }
};

}  // namespace

std::shared_ptr<Command> exportCommand() { return std::make_shared<Export>(); }

}  // namespace tw
