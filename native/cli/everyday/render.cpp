#include "shared/render/render.hpp"

#include <algorithm>
#include <cmath>

#include "native/cli/everyday/commands.hpp"
#include "native/io/library.hpp"
#include "native/io/png.hpp"

namespace tw {
namespace {

constexpr int kGap = kTileSize / 2;
constexpr double kMaxPixels = 128e6;

class Render : public Command {
  std::string game_;
  std::vector<Path> files_;
  Path out_;
  int scale_ = 1;
  bool path_ = false;

 public:
  Usage usage() override {
    return {"render",
            "Draw a level, or a sheet of levels, as a PNG",
            "tilewright render --game mario levels.lvl --path --scale 2 --out levels.png",
            {gameOption(game_),
             levelFilesOption(files_),
             {"--out", &out_, "The PNG file", true},
             {"--scale", &scale_, "Enlarges tiles from 16 pixels", false, Range{1, 16}},
             {"--path", &path_, "Show the cheapest path, or how far the player gets"}}};
  }

  void run() override {
    const GameFolder folder(game_);
    const Game& game = folder.game;
    std::vector<Level> levels;
    int width = 0;  // of a level's place on the sheet
    int height = 0;
    forEachSample(files_, game.alphabet(), [&](Sample&& sample) {
      width = std::max(width, sample.level.columns * kTileSize + kGap);
      height = std::max(height, sample.level.rows * kTileSize + kGap);
      levels.push_back(std::move(sample.level));
      if (static_cast<double>(levels.size()) * width * height * scale_ * scale_ > kMaxPixels) {
        refuse("the picture would pass the limit of 128 megapixels at level ", levels.size() - 1,
               "; draw fewer levels or lower --scale");
      }
    });

    const int count = static_cast<int>(levels.size());
    const int across = std::clamp(static_cast<int>(std::sqrt(2.0 * count * height / width)), 1, count);
    Image sheet = Image::filled(across * width - kGap, (count + across - 1) / across * height - kGap, rgb(0x14161f));
    const Art art = folder.art();
    Judge judge(game);
    for (int i = 0; i < count; ++i) {
      const Overlay overlay = path_ ? routeOverlay(judge, levels[i]) : Overlay{};
      sheet.draw(render(game, art, levels[i], overlay), i % across * width, i / across * height);
    }
    writeFile(out_, encodePng(scale_ == 1 ? sheet : sheet.enlarged(scale_)));
  }
};

}  // namespace

std::shared_ptr<Command> renderCommand() { return std::make_shared<Render>(); }

}  // namespace tw
