// SDL, WebGL and Dear ImGui's backends, on the page's canvas.
#pragma once

#include <SDL.h>
#include <imgui.h>

#include <functional>
#include <map>
#include <string>

#include "shared/render/image.hpp"

namespace tw {

class Window {
 public:
  /// `loadFonts` is told the device pixels to a point whenever they change.
  Window(std::function<void(float)> loadFonts, Colour background, bool mac);

  /// Begins a frame in which everything is `zoom` times its usual size. Returns whether there was input.
  bool beginFrame(float zoom);
  /// Unless `show`, the last picture stays.
  void endFrame(bool show);
  /// Whether a key is held or input is still queued.
  bool inputPending() const;
  static bool inputQueued();
  /// In CSS pixels.
  ImVec2 size() const;
  /// After a lost WebGL context has come back.
  void restoreGraphics();

  /// Every finger on the screen. Dear ImGui knows only of the first.
  const std::map<SDL_FingerID, ImVec2>& fingers() const { return fingers_; }

 private:
  void handle(SDL_Event& event, float zoom);

  SDL_Window* window_ = nullptr;
  std::function<void(float)> loadFonts_;
  Colour background_;
  float fontDensity_ = 0;
  std::string onScreen_;  // the draw commands of the last frame that was shown
  std::map<SDL_FingerID, ImVec2> fingers_;
};

class Texture {
 public:
  explicit Texture(const Image& image);
  ~Texture();
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;

  ImTextureID id() const;
  ImVec2 size() const { return size_; }

 private:
  ImVec2 size_;
  unsigned name_ = 0;
};

}  // namespace tw
