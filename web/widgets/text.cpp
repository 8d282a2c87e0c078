#include "web/widgets/text.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

#include "web/platform/browser.hpp"
#include "web/widgets/pictures.hpp"
#include "web/widgets/record.hpp"

namespace tw::ui {
namespace {

constexpr float kLongestLine = 860;

/// The bytes of its first character.
std::size_t firstCharacter(std::string_view words, unsigned& code) {
  return std::max(1, ImTextCharFromUtf8(&code, words.data(), words.data() + words.size()));
}

/// Whether the page's own font has every character. The browser sets a line that it does not.
bool isInFont(std::string_view line) {
  for (unsigned code = 0; !line.empty();) {
    line.remove_prefix(firstCharacter(line, code));
    if (code >= 0x80 && font(Font::kBody)->FindGlyphNoFallback(static_cast<ImWchar>(code)) == nullptr)
      return false;
  }
  return true;
}

bool isBold(Font style) { return style == Font::kStrong || style == Font::kTitle; }

/// The bytes of the longest start of a word that fits, but at least one character.
std::size_t fittingPart(std::string_view word, Font style, float width) {
  unsigned code = 0;
  std::size_t end = firstCharacter(word, code);
  while (end < word.size()) {
    const std::size_t next = end + firstCharacter(word.substr(end), code);
    if (measure(word.substr(0, next), style).x > width) break;
    end = next;
  }
  return end;
}

/// Breaks at spaces, since Dear ImGui's own wrapping also breaks after the point in "0.84". Only a word that
/// is longer than a line is cut, as a sentence of Japanese is.
std::vector<std::string_view> wrapped(std::string_view words, Font style, float width) {
  std::vector<std::string_view> lines;
  const float space = measure(" ", style).x;
  float used = 0;
  std::size_t lineStart = 0;
  const auto endLine = [&](std::size_t end, std::size_t next) {
    lines.push_back(words.substr(lineStart, end - lineStart));
    lineStart = next;
    used = 0;
  };
  for (std::size_t first = 0; first < words.size();) {
    const std::size_t end = std::min(words.find_first_of(" \n", first), words.size());
    const std::string_view word = words.substr(first, end - first);
    const float needed = measure(word, style).x;
    if (used > 0 && used + needed > width) endLine(first - 1, first);
    if (const std::size_t cut = needed > width ? first + fittingPart(word, style, width) : end; cut < end) {
      endLine(cut, cut);
      first = cut;
      continue;
    }
    used += needed + space;
    if (end < words.size() && words[end] == '\n') endLine(end, end + 1);
    first = end + 1;
  }
  endLine(words.size(), 0);
  return lines;
}

void drawLine(ImVec2 at, std::string_view line, Font style, Colour colour) {
  const float height = font(style)->FontSize;
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  if (line.empty()) return;
  if (isInFont(line))
    return canvas.AddText(font(style), height, at, colour, line.data(), line.data() + line.size());
  if (!ImGui::IsRectVisible(at, at + ImVec2(kLongestLine, height))) return;
  const float density = ImGui::GetIO().DisplayFramebufferScale.x;
  const Texture& texture =
      pictures().textureOf(text(fixed(height * density, 2), isBold(style) ? 'b' : ' ', line),
                           [&] { return browser::drawText(line, height * density, isBold(style)); });
  const ImVec2 corner = ImFloor(at * density) / density;
  canvas.AddImage(texture.id(), corner, corner + texture.size() / density, {0, 0}, {1, 1}, colour);
}

}  // namespace

void say(std::string_view words, Font style, Colour colour) {
  record().addText(words);
  const ImVec2 corner =
      ImGui::GetCursorScreenPos() + ImVec2(0, ImGui::GetCurrentWindow()->DC.CurrLineTextBaseOffset);
  ImVec2 size;
  for (const std::string_view line :
       wrapped(words, style, std::clamp(ImGui::GetContentRegionAvail().x, 40.F, kLongestLine))) {
    drawLine(ImFloor(corner + ImVec2(0, size.y)), line, style, colour);
    size = {std::max(size.x, measure(line, style).x), size.y + font(style)->FontSize};
  }
  ImGui::ItemSize(size, 0);
}

void section(std::string_view title) {
  if (ImGui::GetCursorPosY() > 20) ImGui::Dummy({0, 0});
  hint(title);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - 4);
}

ImVec2 measure(std::string_view words, Font style) {
  const float height = font(style)->FontSize;
  if (words.empty()) return {0, height};
  if (!isInFont(words)) return {browser::measureText(words, height, isBold(style)), height};
  return font(style)->CalcTextSizeA(height, FLT_MAX, 0, words.data(), words.data() + words.size());
}

float write(ImVec2 at, std::string_view words, Font style, Colour colour) {
  if (words.empty()) return 0;
  record().addText(words);
  drawLine(at, words, style, colour);
  return measure(words, style).x;
}

}  // namespace tw::ui
