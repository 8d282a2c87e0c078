#include "web/widgets/text.hpp"

#include <cmath>

#include "web/widgets/record.hpp"

namespace tw::ui {

void say(std::string_view words, Font style, Colour colour) {
  record().addText(words);
  ImGui::PushFont(font(style));
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  constexpr float kLongestLine = 860;
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + std::fmin(ImGui::GetContentRegionAvail().x, kLongestLine));
  ImGui::TextUnformatted(words.empty() ? "" : words.data(),
                         words.empty() ? nullptr : words.data() + words.size());
  ImGui::PopTextWrapPos();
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
