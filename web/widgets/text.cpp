#include "web/widgets/text.hpp"

#include <algorithm>
#include <cmath>

#include "web/widgets/record.hpp"

namespace tw::ui {
namespace {

/// Breaks lines at spaces only. Dear ImGui's own wrapping also breaks after the point in "0.84".
std::string wrapped(std::string_view words, Font style, float width) {
  std::string lines(words);
  const float space = measure(" ", style).x;
  float used = 0;
  for (std::size_t first = 0; first < lines.size();) {
    const std::size_t end = std::min(lines.find_first_of(" \n", first), lines.size());
    const float needed = measure(words.substr(first, end - first), style).x;
    if (used > 0 && used + needed > width) {
      lines[first - 1] = '\n';
      used = 0;
    }
    used = end < lines.size() && lines[end] == '\n' ? 0 : used + needed + space;
    first = end + 1;
  }
  return lines;
}

}  // namespace

void say(std::string_view words, Font style, Colour colour) {
  record().addText(words);
  ImGui::PushFont(font(style));
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  constexpr float kLongestLine = 860;
  ImGui::TextUnformatted(
      wrapped(words, style, std::fmin(ImGui::GetContentRegionAvail().x, kLongestLine)).c_str());
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

void section(std::string_view title) {
  if (ImGui::GetCursorPosY() > 20) ImGui::Dummy({0, 0});
  hint(title);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - 4);
}

ImVec2 measure(std::string_view words, Font style) {
  if (words.empty()) return {0, font(style)->FontSize};
  return font(style)->CalcTextSizeA(font(style)->FontSize, FLT_MAX, 0, words.data(),
                                    words.data() + words.size());
}

float write(ImVec2 at, std::string_view words, Font style, Colour colour) {
  if (words.empty()) return 0;
  record().addText(words);
  ImGui::GetWindowDrawList()->AddText(font(style), font(style)->FontSize, at, colour, words.data(),
                                      words.data() + words.size());
  return measure(words, style).x;
}

}  // namespace tw::ui
