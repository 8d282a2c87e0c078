#include "web/widgets/range_plot.hpp"

#include <algorithm>
#include <cmath>

#include "web/widgets/controls.hpp"

namespace tw::ui {
namespace {

constexpr int kBins = ExpressiveRange::kBins;

/// Square roots, so that a dot's area is its count and rare squares can still be seen.
float weight(const ExpressiveRange::Counts& counts, int bin, int most) {
  return std::sqrt(static_cast<float>(counts[bin]) / static_cast<float>(std::max(1, most)));
}

std::string caption(std::string_view direction, const ExpressiveRange::Axis& axis) {
  const int decimals = axis.step < 1 ? 2 : 0;
  return text(direction, kMeasureNames[static_cast<int>(axis.measure)], ' ', fixed(axis.least, decimals), "–",
              fixed(axis.most(), decimals));
}

}  // namespace

std::optional<int> rangePlot(std::string_view name, const ExpressiveRange& range,
                             const ExpressiveRange::Counts& corpus, const ExpressiveRange::Counts& levels,
                             std::optional<int> chosen) {
  const float square = std::max(4.F, std::floor(std::min(ImGui::GetContentRegionAvail().x, 256.F) / kBins));
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(square * kBins, square * kBins);
  const bool pressed = hotspot(name, size);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(corner, corner + size, kPanel);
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
  hint(text(caption("Across: ", range.x()), '\n', caption("Up: ", range.y())));
  return picked;
}

}  // namespace tw::ui
