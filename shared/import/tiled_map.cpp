#include "shared/import/tiled_map.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "shared/base/json.hpp"

namespace tw {
namespace {

constexpr int kMaxSide = 1 << 14;
constexpr std::uint32_t kTileBits = 0x0fffffff;  // the others say how the tile is flipped
constexpr char kBlank = 0;

bool isHidden(const Field& layer) { return layer.find("visible") && !layer.flag("visible"); }

class MapReader {
 public:
  MapReader(const Field& root, const Alphabet& alphabet) : root_(root), alphabet_(alphabet) {
    if (!root.find("layers")) root.refuse("is JSON, but not a Tiled map");
    if (root.flag("infinite")) root.refuse("is an infinite map; in Tiled's Map Properties, untick Infinite");
    cells_ = {root["height"].integer(1, kMaxSide), root["width"].integer(1, kMaxSide), {}};
    for (const Field& tileset : root["tilesets"].items()) readTileset(tileset);
    readLayers(root);
    if (cells_.tiles.empty()) root.refuse("has no tile layer");
  }

  std::vector<Level> levels() {
    std::vector<Level> found;
    if (frames_.empty()) found.push_back(cutOut({0, 0}, cells_.rows, cells_.columns, root_));
    for (const Field& frame : frames_) {
      const auto tiles = [&](const char* key, const char* unit) {
        return static_cast<int>(std::lround(frame[key].number(-1e6, 1e6) / root_[unit].integer(1, 1024)));
      };
      found.push_back(cutOut({tiles("y", "tileheight"), tiles("x", "tilewidth")},
                             tiles("height", "tileheight"), tiles("width", "tilewidth"), frame));
    }
    if (const auto stray = cells_.tiles.find_first_not_of(std::string{kBlank, kTaken});
        stray != std::string::npos) {
      root_.refuse("the tile at ", place(stray), " is outside every rectangle of the layer '", kFramesLayer,
                   "'; erase it, or stretch a rectangle over it");
    }
    return found;
  }

 private:
  static constexpr char kTaken = 1;

  /// As Tiled's status bar shows it.
  std::string place(std::size_t cell) const {
    return text("column ", cell % cells_.columns, ", row ", cell / cells_.columns);
  }

  void readTileset(const Field& tileset) {
    if (tileset.find("source")) tileset.refuse("is a file of its own; in Tiled, choose Embed Tileset");
    const std::uint32_t first = tileset["firstgid"].integer(1, kTileBits);
    const auto tiles = tileset.find("tiles");
    for (const Field& tile : tiles ? tiles->items() : std::vector<Field>()) {
      const auto properties = tile.find("properties");
      for (const Field& property : properties ? properties->items() : std::vector<Field>()) {
        if (property["name"].string() != "symbol") continue;
        symbols_[first + tile["id"].integer(0, kTileBits)] = property["value"].string();
      }
    }
  }

  void readLayers(const Field& group, bool hidden = false) {
    for (const Field& layer : group["layers"].items()) {
      const std::string type = layer["type"].string();
      if (type == "group") readLayers(layer, hidden || isHidden(layer));
      if (type == "tilelayer") readTiles(layer, hidden || isHidden(layer));
      if (type != "objectgroup") continue;
      for (const Field& object : layer["objects"].items()) {
        if (object.find("gid")) object.refuse("is a tile placed as an object; paint it on a tile layer");
        if (layer["name"].string() == kFramesLayer) frames_.push_back(object);
      }
    }
  }

  void readTiles(const Field& layer, bool hidden) {
    const Field listed = layer["data"];
    const Json& data = listed.json();
    if (data.is_string()) layer.refuse("is packed; in Tiled's Map Properties, set Tile Layer Format to CSV");
    if (!data.is_array() || std::ssize(data) != cells_.size()) {
      listed.refuse("must list the map's ", cells_.columns, " x ", cells_.rows, " cells");
    }
    cells_.tiles.resize(data.size(), kBlank);
    for (std::size_t cell = 0; cell < data.size(); ++cell) {
      if (!data[cell].is_number_unsigned()) listed.refuse(place(cell), " is not a tile's number");
      const std::uint32_t number = data[cell].get<std::uint32_t>() & kTileBits;
      if (number == 0) continue;
      const auto symbol = symbols_.find(number);
      if (symbol == symbols_.end()) layer.refuse("the tile at ", place(cell), " has no property 'symbol'");
      if (symbol->second.size() != 1 || alphabet_.symbols.find(symbol->second) == std::string::npos) {
        layer.refuse("the tile at ", place(cell), " is '", symbol->second,
                     "', which is not one of this game's tiles: ", join(alphabet_.symbols, " "));
      }
      // Whether a hidden draft belongs to the level is anyone's guess.
      if (hidden && symbol->second[0] != alphabet_.symbols[0])
        layer.refuse("is hidden; show it or delete it");
      if (!hidden) cells_.tiles[cell] = symbol->second[0];
    }
  }

  Level cutOut(Position corner, int rows, int columns, const Field& frame) {
    const Position last = corner + Position{rows - 1, columns - 1};
    if (rows < 1 || columns < 1 || !cells_.contains(corner) || !cells_.contains(last)) {
      frame.refuse("must be a rectangle inside the map");
    }
    if (rows > kMaxRows || columns > kMaxColumns) {
      frame.refuse("the level is past the limit of ", kMaxRows, " rows by ", kMaxColumns, " columns");
    }
    Level level = cells_.window(corner, rows, columns);
    if (!level.find(kTaken).empty()) frame.refuse("overlaps another level's rectangle");
    std::ranges::replace(level.tiles, kBlank, alphabet_.symbols[0]);
    cells_.fill(corner, last, kTaken);
    return level;
  }

  const Field& root_;
  const Alphabet& alphabet_;
  std::map<std::uint32_t, std::string> symbols_;
  Level cells_;
  std::vector<Field> frames_;
};

}  // namespace

std::vector<Level> readTiledMap(std::string_view document, const Alphabet& alphabet,
                                std::string_view source) {
  const Field root = Field::parse(document, source);
  return MapReader(root, alphabet).levels();
}

}  // namespace tw
