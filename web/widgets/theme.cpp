#include "web/widgets/theme.hpp"

#include <array>

namespace tw::ui {

void applyTheme() {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {16, 14};
  style.FramePadding = {11, 8};
  style.ItemSpacing = {6, 8};
  style.WindowBorderSize = style.ChildBorderSize = 0;
  style.FrameRounding = style.GrabRounding = style.PopupRounding = 6;
  style.ScrollbarSize = 11;
  style.GrabMinSize = 14;
  style.SelectableTextAlign = {0, 0.5F};
  const auto set = [&](Colour colour, std::initializer_list<ImGuiCol> uses) {
    for (const ImGuiCol use : uses) style.Colors[use] = ImGui::ColorConvertU32ToFloat4(colour);
  };
  set(kPage, {ImGuiCol_WindowBg});
  set(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
  set(kPanel, {ImGuiCol_PopupBg});
  set(kInk, {ImGuiCol_Text, ImGuiCol_NavHighlight});
  set(kControl, {ImGuiCol_FrameBg, ImGuiCol_Header, ImGuiCol_Separator, ImGuiCol_TableBorderLight});
  set(kControlHovered,
      {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive,
       ImGuiCol_Border, ImGuiCol_ScrollbarGrab, ImGuiCol_TableBorderStrong});
  set(kFaintInk, {ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
  set(faded(kAccent, 110), {ImGuiCol_TextSelectedBg});
}

void loadFonts(std::string& regular, std::string& medium, float density) {
  static constexpr std::array<ImWchar, 7> kRanges{0x20, 0xff, 0x2013, 0x2026, 0x2212, 0x2212, 0};
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.RasterizerDensity = density;
  config.OversampleH = density < 1.5F ? 2 : 1;
  const auto add = [&](std::string& file, float size) {
    atlas.AddFontFromMemoryTTF(file.data(), static_cast<int>(file.size()), size, &config, kRanges.data());
  };
  add(regular, 17);  // in the order of Font
  add(regular, 15);
  add(medium, 17);
  add(medium, 25);
}

ImFont* font(Font which) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)]; }

bool narrow() { return ImGui::GetIO().DisplaySize.x < 760; }
bool squat() { return ImGui::GetIO().DisplaySize.y < 520; }

}  // namespace tw::ui
