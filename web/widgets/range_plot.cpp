#include "web/widgets/range_plot.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

#include "web/widgets/controls.hpp"

namespace tw::ui {
namespace {

constexpr int kBins = ExpressiveRange::kBins;
// Room for the axes.
constexpr float kLeft = 40;
constexpr float kAbove = 19;
constexpr float kBelow = 35;

/// Square roots, so that a dot's area is its count and rare squares can still be seen.
float weight(const ExpressiveRange::Counts& counts, int bin, int most) {
  return std::sqrt(static_cast<float>(counts[bin]) / static_cast<float>(std::max(1, most)));
}

/// Every fourth line of the grid is numbered, or every eighth in a small plot.
void drawAxes(const ExpressiveRange& range, ImVec2 corner, float square) {
  const auto tick = [&](const ExpressiveRange::Axis& axis, int line, ImVec2 anchor, ImVec2 pivot) {
    const std::string label = fixed(axis.least + line * axis.step, axis.whole ? 0 : axis.step < 0.01 ? 3 : 2);
    write(ImFloor(anchor - measure(label, Font::kSmall) * pivot), label, Font::kSmall, kFaintInk);
  };
  const float side = square * kBins;
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  for (int line = 0; line <= kBins; line += side < 200 ? 8 : 4) {
    const float along = square * static_cast<float>(line);
    canvas.AddLine(corner + ImVec2(along, 0), corner + ImVec2(along, side + 3), kControlHovered);
    canvas.AddLine(corner + ImVec2(-3, side - along), corner + ImVec2(side, side - along), kControlHovered);
    tick(range.x(), line, corner + ImVec2(along, side + 3), {along / side, 0});
    tick(range.y(), line, corner + ImVec2(-5, side - along), {1, 1 - along / side});
  }
  write(corner - ImVec2(kLeft, kAbove), "Up: " + range.y().label, Font::kSmall, kFaintInk);
  const std::string across = "Across: " + range.x().label;
  write(ImFloor(corner + ImVec2(side - measure(across, Font::kSmall).x, side + 19)), across, Font::kSmall,
        kFaintInk);
}

}  // namespace

std::optional<int> rangePlot(std::string_view name, const ExpressiveRange& range,
                             const ExpressiveRange::Counts& corpus, const ExpressiveRange::Counts& levels,
                             std::optional<int> chosen) {
  const float room =
      std::min({ImGui::GetContentRegionAvail().x - kLeft, ImGui::GetWindowHeight() - 190, 256.F});
  const float square = std::max(6.F, std::floor(room / kBins));
  const ImVec2 origin = ImGui::GetCursorScreenPos();
  const ImVec2 corner = origin + ImVec2(kLeft, kAbove);
  const ImVec2 size(square * kBins, square * kBins);
  ImGui::SetCursorScreenPos(corner);
  const bool pressed = hotspot(name, size);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(corner, corner + size, kPanel);
  drawAxes(range, corner, square);
  const int mostOfCorpus = std::ranges::max(corpus);
  const int mostOfLevels = std::ranges::max(levels);
  std::optional<int> picked;
  float nearest = FLT_MAX;
  for (int bin = 0; bin < kBins * kBins; ++bin) {
    const int fromTop = kBins - 1 - bin / kBins;
    const ImVec2 low = corner + ImVec2(static_cast<float>(bin % kBins), static_cast<float>(fromTop)) * square;
    const ImVec2 high = low + ImVec2(square, square);
    canvas.AddRectFilled(
        low, high, faded(rgb(0x6c86d8), static_cast<std::uint32_t>(190 * weight(corpus, bin, mostOfCorpus))));
    if (bin == chosen) canvas.AddRect(low, high, kInk, 0, 0, 2);
    if (levels[bin] == 0) continue;
    canvas.AddCircleFilled((low + high) / 2,
                           std::max(1.3F, square * 0.45F * weight(levels, bin, mostOfLevels)), kAccent);
    // A click picks the nearest dot; the keyboard steps to the next.
    const ImVec2 offset = ImGui::GetMousePos() - (low + high) / 2;
    const int stepsAhead = (bin - chosen.value_or(-1) - 1 + kBins * kBins) % (kBins * kBins);
    const float distance =
        ImGui::GetIO().NavVisible ? static_cast<float>(stepsAhead) : std::hypot(offset.x, offset.y);
    if (pressed && distance < nearest) std::tie(nearest, picked) = std::pair(distance, bin);
  }
  ImGui::SetCursorScreenPos(origin);
  ImGui::Dummy(size + ImVec2(kLeft, kAbove + kBelow));
  return picked;
}

}  // namespace tw::ui
