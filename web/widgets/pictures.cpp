#include "web/widgets/pictures.hpp"

#include <emscripten/emscripten.h>

#include <algorithm>

#include "web/widgets/controls.hpp"

namespace tw {
namespace {

constexpr int kStripColumns = 96;  // keeps a wide level within any WebGL's texture size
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

const Texture* Pictures::strip(const Picture& picture, Range rows, Range columns) {
  const auto& [game, art, level, route, outlined, hideStart, framed] = picture;
  std::string key = text(keyOf(&art), ' ', std::hash<std::string>()(level.tiles), ' ', level.rows, ' ',
                         columns.first, route ? 'r' : ' ', hideStart ? 'h' : ' ', framed ? 'f' : ' ');
  // A 32-bit hash alone would now and then show another level's picture.
  if (level.columns <= kStripColumns) key += level.tiles;
  for (const Position at : outlined) key += text(' ', level.index(at));
  auto cached = textures_.find(key);
  if (cached == textures_.end()) {
    if (millisecondsSpent_ > millisecondsPerFrame()) return nullptr;
    const double began = emscripten_get_now();
    Judge judge(game);
    Overlay overlay = route ? routeOverlay(judge, level) : Overlay{};
    overlay.outlined.assign(outlined.begin(), outlined.end());
    overlay.hideStart = hideStart;
    cached = textures_.try_emplace(key, render(game, art, level, overlay, rows, columns)).first;
    millisecondsSpent_ += emscripten_get_now() - began;
  }
  cached->second.lastUsed = frame_;
  return &cached->second.texture;
}

void Pictures::draw(const Picture& picture, ImVec2 corner, float tile, Range columns) {
  const Level& level = picture.level;
  const Range rows = picture.framed ? framing(picture.game, level) : Range{0, level.rows - 1};
  for (int first = columns.first / kStripColumns * kStripColumns; first <= columns.last;
       first += kStripColumns) {
    const Range whole{first, std::min(first + kStripColumns, level.columns) - 1};
    const auto left = static_cast<float>(std::max(whole.first, columns.first));
    const auto right = static_cast<float>(std::min(whole.last, columns.last) + 1);
    const ImVec2 origin = corner - ImVec2(static_cast<float>(columns.first) * tile, 0);
    const ImVec2 topLeft = origin + ImVec2(left * tile, 0);
    const ImVec2 bottomRight = origin + ImVec2(right, static_cast<float>(rows.last - rows.first + 1)) * tile;
    if (!ImGui::IsRectVisible(topLeft, bottomRight)) continue;
    const auto along = [&](float column) {
      return (column - static_cast<float>(first)) / static_cast<float>(whole.last - first + 1);
    };
    if (const Texture* texture = strip(picture, rows, whole)) {
      ImGui::GetWindowDrawList()->AddImage(texture->id(), topLeft, bottomRight, {along(left), 0},
                                           {along(right), 1});
    } else {
      ImGui::GetWindowDrawList()->AddRectFilled(topLeft, bottomRight, picture.art.top);
      ui::animating() = true;
    }
  }
}

ImTextureID Pictures::textureOf(const Image& sprite) {
  return textureOf(keyOf(&sprite), [&] { return sprite; });
}

ImTextureID Pictures::textureOf(const std::string& key, const std::function<Image()>& make) {
  auto cached = textures_.find(key);
  if (cached == textures_.end()) cached = textures_.try_emplace(key, make()).first;
  cached->second.lastUsed = frame_;
  return cached->second.texture.id();
}

}  // namespace tw
