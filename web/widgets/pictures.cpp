#include "web/widgets/pictures.hpp"

#include <emscripten/emscripten.h>

#include <algorithm>

#include "web/widgets/controls.hpp"

namespace tw {
namespace {

// A large level is cut into patches, each within any WebGL's texture size.
constexpr int kPatchColumns = 96;
constexpr int kPatchRows = 96;
constexpr std::size_t kTexturesKept = 64;

/// Pictures beyond this wait for the next frame. Smooth scrolling matters more than a full screen.
double millisecondsPerFrame() { return ImGui::GetIO().MouseWheel != 0 || ImGui::IsMouseDown(0) ? 1 : 4; }

std::string keyOf(const void* owner) { return text(reinterpret_cast<std::uintptr_t>(owner)); }

}  // namespace

void Pictures::beginFrame() {
  if (textures_.size() > kTexturesKept) {
    std::erase_if(textures_, [&](const auto& entry) { return entry.second.lastUsed != frame_; });
  }
  ++frame_;
  millisecondsSpent_ = 0;
}

const Texture* Pictures::patch(const Picture& picture, Range rows, Range columns) {
  const auto& [game, art, level, route, outlined, terrainOnly, framed] = picture;
  std::string key =
      text(keyOf(&art), ' ', std::hash<std::string>()(level.tiles), ' ', level.rows, ' ', rows.first, ' ',
           columns.first, route ? 'r' : ' ', terrainOnly ? 'h' : ' ', framed ? 'f' : ' ');
  // A 32-bit hash alone would now and then show another level's picture.
  if (level.columns <= kPatchColumns) key += level.tiles;
  for (const Position at : outlined) key += text(' ', level.index(at));
  auto cached = textures_.find(key);
  if (cached == textures_.end()) {
    if (millisecondsSpent_ > millisecondsPerFrame()) return nullptr;
    const double began = emscripten_get_now();
    Judge judge(game);
    Overlay overlay = route ? routeOverlay(judge, level) : Overlay{};
    overlay.outlined.assign(outlined.begin(), outlined.end());
    overlay.terrainOnly = terrainOnly;
    cached = textures_.try_emplace(key, render(game, art, level, overlay, rows, columns)).first;
    millisecondsSpent_ += emscripten_get_now() - began;
  }
  cached->second.lastUsed = frame_;
  return &cached->second.texture;
}

void Pictures::draw(const Picture& picture, ImVec2 corner, float tile, Range columns) {
  const Level& level = picture.level;
  const Range rows = picture.framed ? framing(picture.art, level) : Range{0, level.rows - 1};
  const auto at = [&](int row, int column) {
    return corner +
           ImVec2(static_cast<float>(column - columns.first), static_cast<float>(row - rows.first)) * tile;
  };
  for (int top = rows.first; top <= rows.last; top += kPatchRows) {
    const Range patchRows{top, std::min(top + kPatchRows - 1, rows.last)};
    for (int first = columns.first / kPatchColumns * kPatchColumns; first <= columns.last;
         first += kPatchColumns) {
      const Range whole{first, std::min(first + kPatchColumns, level.columns) - 1};
      const int left = std::max(whole.first, columns.first);
      const int right = std::min(whole.last, columns.last) + 1;
      const ImVec2 topLeft = at(top, left);
      const ImVec2 bottomRight = at(patchRows.last + 1, right);
      if (!ImGui::IsRectVisible(topLeft, bottomRight)) continue;
      const auto along = [&](int column) {
        return static_cast<float>(column - first) / static_cast<float>(whole.last - first + 1);
      };
      if (const Texture* texture = patch(picture, patchRows, whole)) {
        ImGui::GetWindowDrawList()->AddImage(texture->id(), topLeft, bottomRight, {along(left), 0},
                                             {along(right), 1});
      } else {
        ImGui::GetWindowDrawList()->AddRectFilled(topLeft, bottomRight, picture.art.top);
        ui::animating() = true;
      }
    }
  }
}

ImTextureID Pictures::textureOf(const Image& sprite) {
  return textureOf(keyOf(&sprite), [&] { return sprite; }).id();
}

const Texture& Pictures::textureOf(const std::string& key, const std::function<Image()>& make) {
  auto cached = textures_.find(key);
  if (cached == textures_.end()) cached = textures_.try_emplace(key, make()).first;
  cached->second.lastUsed = frame_;
  return cached->second.texture;
}

Pictures& pictures() {
  static Pictures instance;
  return instance;
}

}  // namespace tw
