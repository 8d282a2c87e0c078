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

double numberOr(const Field& object, std::string_view key, double absent) {
  const auto found = object.find(key);
  return found ? found->number(-1e6, 1e6) : absent;
}

/// How a layer is shown, given the groups that it is in.
struct Placement {
  bool hidden = false;
  double x = 0;  // in pixels
  double y = 0;

  Placement of(const Field& layer) const {
    const bool unseen =
        (layer.find("visible") && !layer.flag("visible")) || numberOr(layer, "opacity", 1) == 0;
    return {hidden || unseen, x + numberOr(layer, "offsetx", 0), y + numberOr(layer, "offsety", 0)};
  }
};

struct Frame {
  Field object;
  Placement placement;
};

struct TileKind {
  std::string symbol;
  Placement drawing;  // its tileset's drawing offset
};

class MapReader {
 public:
  MapReader(const Field& root, const Alphabet& alphabet) : root_(root), alphabet_(alphabet) {
    if (!root.find("layers")) root.refuse("is JSON, but not a Tiled map");
    if (root.flag("infinite")) root.refuse("is an infinite map; in Tiled's Map Properties, untick Infinite");
    if (const auto grid = root.find("orientation"); grid && grid->string() != "orthogonal")
      grid->refuse("is ", grid->string(),
                   ", but a level is a square grid; only an orthogonal map can be read");
    tileWidth_ = root.find("tilewidth") ? root["tilewidth"].integer(1, 1024) : 1;
    tileHeight_ = root.find("tileheight") ? root["tileheight"].integer(1, 1024) : 1;
    cells_ = {root["height"].integer(1, kMaxSide), root["width"].integer(1, kMaxSide), {}};
    for (const Field& tileset : root["tilesets"].items()) readTileset(tileset);
    readLayers(root, {});
    if (cells_.tiles.empty()) root.refuse("has no tile layer");
  }

  std::vector<Level> levels() {
    std::vector<Level> found;
    if (frames_.empty()) found.push_back(cutOut({0, 0}, cells_.rows, cells_.columns, root_));
    for (const auto& [frame, placement] : frames_) {
      if (numberOr(frame, "rotation", 0) != 0)
        frame.refuse("is rotated; a level's rectangle must be upright");
      const auto number = [&object = frame](const char* key) { return object[key].number(-1e6, 1e6); };
      const Position size = inTiles(number("width"), number("height"));
      found.push_back(cutOut(inTiles(number("x") + placement.x, number("y") + placement.y), size.row,
                             size.column, frame));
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

  Position inTiles(double x, double y) const {
    return {static_cast<int>(std::lround(y / tileHeight_)), static_cast<int>(std::lround(x / tileWidth_))};
  }

  void readTileset(const Field& tileset) {
    if (tileset.find("source")) tileset.refuse("is a file of its own; in Tiled, choose Embed Tileset");
    const std::uint32_t first = tileset["firstgid"].integer(1, kTileBits);
    Placement drawing;
    if (const auto offset = tileset.find("tileoffset"))
      drawing = {.x = numberOr(*offset, "x", 0), .y = numberOr(*offset, "y", 0)};
    const auto tiles = tileset.find("tiles");
    for (const Field& tile : tiles ? tiles->items() : std::vector<Field>()) {
      const auto properties = tile.find("properties");
      for (const Field& property : properties ? properties->items() : std::vector<Field>()) {
        if (property["name"].string() != "symbol") continue;
        kinds_[first + tile["id"].integer(0, kTileBits)] = {property["value"].string(), drawing};
      }
    }
  }

  void readLayers(const Field& group, Placement ofGroup) {
    for (const Field& layer : group["layers"].items()) {
      const std::string type = layer["type"].string();
      const Placement placement = ofGroup.of(layer);
      if (type == "group") readLayers(layer, placement);
      if (type == "tilelayer") readTiles(layer, placement);
      if (type != "objectgroup") continue;
      for (const Field& object : layer["objects"].items()) {
        if (object.find("gid")) object.refuse("is a tile placed as an object; paint it on a tile layer");
        if (layer["name"].string() == kFramesLayer) frames_.push_back({object, placement});
      }
    }
  }

  void readTiles(const Field& layer, Placement placement) {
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
      const auto kind = kinds_.find(number);
      if (kind == kinds_.end()) layer.refuse("the tile at ", place(cell), " has no property 'symbol'");
      paint(layer, placement, cell, kind->second);
    }
  }

  char tileOf(const Field& layer, std::size_t cell, const std::string& symbol) const {
    for (const auto& [alias, tile] : alphabet_.aliases) {
      if (symbol.size() == 1 && symbol[0] == alias) return tile;
    }
    if (symbol.size() != 1 || alphabet_.symbols.find(symbol) == std::string::npos) {
      layer.refuse("the tile at ", place(cell), " is '", symbol,
                   "', which is not one of this game's tiles: ", join(alphabet_.symbols, " "));
    }
    return symbol[0];
  }

  void paint(const Field& layer, Placement placement, std::size_t cell, const TileKind& kind) {
    const char tile = tileOf(layer, cell, kind.symbol);
    const double x = placement.x + kind.drawing.x;
    const double y = placement.y + kind.drawing.y;
    const Position shift = x == 0 && y == 0 ? Position() : inTiles(x, y);
    const Position at = cells_.position(static_cast<int>(cell)) + shift;
    const bool onGrid = x == 1.0 * shift.column * tileWidth_ && y == 1.0 * shift.row * tileHeight_;
    if (!placement.hidden && onGrid && cells_.contains(at)) {
      cells_[at] = tile;
    } else if (tile != alphabet_.symbols[0]) {  // scenery makes no difference
      // Whether a hidden draft belongs to the level is anyone's guess.
      if (placement.hidden) layer.refuse("is hidden; show it or delete it");
      layer.refuse("an offset of ", fixed(x, 1), ", ", fixed(y, 1), " pixels moves the tile at ", place(cell),
                   onGrid ? " off the map" : " between cells",
                   "; in Tiled, set the offset of its layer and tileset to 0");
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
  int tileWidth_ = 1;
  int tileHeight_ = 1;
  std::map<std::uint32_t, TileKind> kinds_;
  Level cells_;
  std::vector<Frame> frames_;
};

}  // namespace

std::vector<Level> readTiledMap(std::string_view document, const Alphabet& alphabet,
                                std::string_view source) {
  const Field root = Field::parse(document, source);
  return MapReader(root, alphabet).levels();
}

}  // namespace tw
