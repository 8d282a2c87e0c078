#pragma once

#include <unordered_map>

#include "shared/render/render.hpp"
#include "web/platform/window.hpp"

namespace tw {

struct Picture {
  const Game& game;
  const Art& art;
  const Level& level;
  bool route = false;
  std::span<const Position> outlined;
  bool terrainOnly = false;
  bool framed = false;  // only the rows of framing()
};

/// Levels as textures, made when they come into view and dropped when they have left it.
class Pictures {
 public:
  /// Draws some columns with the first at `corner`, and tiles `tile` points wide.
  void draw(const Picture& picture, ImVec2 corner, float tile, Range columns);
  void draw(const Picture& picture, ImVec2 corner, float tile) {
    draw(picture, corner, tile, {0, picture.level.columns - 1});
  }
  /// The image must outlive the cache's next clear().
  ImTextureID textureOf(const Image& sprite);
  /// `key` stands for all that decides the image.
  const Texture& textureOf(const std::string& key, const std::function<Image()>& make);

  void beginFrame();
  void clear() { textures_.clear(); }

 private:
  struct Cached {
    Texture texture;
    int lastUsed = 0;
    explicit Cached(const Image& image) : texture(image) {}
  };

  const Texture* patch(const Picture& picture, Range rows, Range columns);

  std::unordered_map<std::string, Cached> textures_;
  int frame_ = 0;
  double millisecondsSpent_ = 0;
};

Pictures& pictures();

}  // namespace tw
