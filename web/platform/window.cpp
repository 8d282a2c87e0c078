#include "web/platform/window.hpp"

#include <GLES3/gl3.h>
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl2.h>
#include <imgui_internal.h>

#include <algorithm>
#include <stdexcept>

namespace tw {
namespace {

std::string bytesOf(const ImDrawData& frame) {
  std::string bytes;
  const auto add = [&](const auto& buffer) {
    bytes.append(reinterpret_cast<const char*>(buffer.Data), buffer.size_in_bytes());
  };
  for (const ImDrawList* list : frame.CmdLists) {
    add(list->CmdBuffer);
    add(list->VtxBuffer);
  }
  return bytes;
}

}  // namespace

Window::Window(std::function<void(float)> loadFonts, Colour background, bool mac)
    : loadFonts_(std::move(loadFonts)), background_(background) {
  SDL_SetHint(SDL_HINT_EMSCRIPTEN_KEYBOARD_ELEMENT, "#canvas");
  if (SDL_VideoInit(nullptr) != 0) throw std::runtime_error(SDL_GetError());
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  window_ = SDL_CreateWindow("Tilewright", 0, 0, 800, 600,
                             SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  SDL_GLContext context = window_ == nullptr ? nullptr : SDL_GL_CreateContext(window_);
  if (context == nullptr) throw std::runtime_error(SDL_GetError());

  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
  io.ConfigMacOSXBehaviors = mac;
  io.ConfigInputTextCursorBlink = false;  // blinking would need frames while idle
  ImGui_ImplSDL2_InitForOpenGL(window_, context);
  ImGui_ImplOpenGL3_Init();
}

void Window::handle(SDL_Event& event, float zoom) {
  if (event.type == SDL_WINDOWEVENT) {
    onScreen_.clear();  // resizing wipes the canvas
  } else if (event.type == SDL_MOUSEMOTION) {
    event.motion.x = static_cast<int>(static_cast<float>(event.motion.x) / zoom);
    event.motion.y = static_cast<int>(static_cast<float>(event.motion.y) / zoom);
  } else if (event.type == SDL_MOUSEWHEEL) {
    event.wheel.preciseX *= 100;  // Dear ImGui 1.90.1 divides by 100, which SDL has already done
  } else if (event.type == SDL_FINGERDOWN || event.type == SDL_FINGERMOTION) {
    fingers_[event.tfinger.fingerId] =
        ImVec2(event.tfinger.x, event.tfinger.y) * ImGui::GetMainViewport()->Size;
  } else if (event.type == SDL_FINGERUP) {
    fingers_.erase(event.tfinger.fingerId);
  }
  ImGui_ImplSDL2_ProcessEvent(&event);
}

bool Window::beginFrame(float zoom) {
  bool input = false;
  for (SDL_Event event; SDL_PollEvent(&event) != 0; input = true) handle(event, zoom);
  ImGui_ImplSDL2_NewFrame();
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize /= zoom;
  io.DisplayFramebufferScale *= zoom;
  // After a long idle spell, animations go on from where they were.
  io.DeltaTime = std::min(io.DeltaTime, 0.1F);
  if (const float density = io.DisplayFramebufferScale.x; std::abs(density - fontDensity_) > 0.02F) {
    fontDensity_ = density;
    onScreen_.clear();
    loadFonts_(density);
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
  }
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
  return input;
}

void Window::endFrame(bool show) {
  ImGui::Render();
  if (!show && !onScreen_.empty()) return;
  // Most frames after a change are only there to let the layout settle, and look the same.
  std::string picture = bytesOf(*ImGui::GetDrawData());
  if (picture == onScreen_) return;
  onScreen_ = std::move(picture);
  // Much cheaper than blending a window's background over every pixel.
  const ImVec4 page = ImGui::ColorConvertU32ToFloat4(background_);
  glClearColor(page.x, page.y, page.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

bool Window::inputPending() const {
  for (int key = ImGuiKey_Tab; key <= ImGuiKey_Escape; ++key) {
    if (ImGui::IsKeyDown(static_cast<ImGuiKey>(key))) return true;
  }
  return inputQueued();
}

bool Window::inputQueued() { return !ImGui::GetCurrentContext()->InputEventsQueue.empty(); }

ImVec2 Window::size() const {
  int width = 0;
  int height = 0;
  SDL_GetWindowSize(window_, &width, &height);
  return {static_cast<float>(width), static_cast<float>(height)};
}

void Window::restoreGraphics() { fontDensity_ = 0; }

Texture::Texture(const Image& image)
    : size_(static_cast<float>(image.width), static_cast<float>(image.height)) {
  glGenTextures(1, &name_);
  glBindTexture(GL_TEXTURE_2D, name_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               image.pixels.data());
}

Texture::~Texture() { glDeleteTextures(1, &name_); }

// NOLINTNEXTLINE(performance-no-int-to-ptr): Dear ImGui's handle for a texture is a pointer
ImTextureID Texture::id() const { return reinterpret_cast<ImTextureID>(static_cast<std::uintptr_t>(name_)); }

}  // namespace tw
