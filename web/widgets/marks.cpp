#include "web/widgets/marks.hpp"

#include <cmath>
#include <numbers>

namespace tw::ui {

void drawVerdict(ImVec2 centre, bool good) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  if (good) {
    canvas.AddCircleFilled(centre, 7.5F, kGood);
    const std::array tick{centre + ImVec2(-3.6F, 0), centre + ImVec2(-1, 2.8F), centre + ImVec2(3.6F, -2.6F)};
    canvas.AddPolyline(tick.data(), tick.size(), kPage, 0, 1.8F);
    return;
  }
  canvas.AddRectFilled(centre - ImVec2(7, 7), centre + ImVec2(7, 7), kBad, 2);
  const ImVec2 middle = centre - ImVec2(0.5F, 0.5F);  // AddLine adds half a pixel
  for (const float side : {-3.F, 3.F})
    canvas.AddLine(middle + ImVec2(-3, side), middle + ImVec2(3, -side), kPage, 1.8F);
}

void drawStar(ImVec2 centre, bool filled) {
  std::array<ImVec2, 10> points;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const float angle = static_cast<float>(i) * std::numbers::pi_v<float> / 5;
    points[i] = centre + ImVec2(std::sin(angle), -std::cos(angle)) * (i % 2 == 0 ? 8.F : 3.6F);
  }
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  for (std::size_t i = 0; filled && i < points.size(); i += 2) {
    canvas.AddQuadFilled(centre, points[(i + 9) % 10], points[i], points[i + 1], kAccent);
  }
  canvas.AddPolyline(points.data(), points.size(), filled ? kAccent : kFaintInk, ImDrawFlags_Closed, 1.2F);
}

void drawCross(ImVec2 centre) {
  for (const float side : {-5.F, 5.F})
    ImGui::GetWindowDrawList()->AddLine(centre + ImVec2(-5, side), centre + ImVec2(5, -side), kFaintInk,
                                        1.6F);
}

void rateBar(double share, Interval interval) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(std::fmin(ImGui::GetContentRegionAvail().x, 860), 10);
  const auto at = [&](double along, float down) {
    return corner + size * ImVec2(static_cast<float>(along), down);
  };
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(corner, at(1, 1), kControl, 2);
  canvas.AddRectFilled(corner, at(share, 1), faded(kGood, 150), 2);
  const auto [low, high] = interval;
  canvas.AddRectFilled(at(low, 0.4F), at(high, 0.6F), kInk);
  for (const double end : {low, high}) canvas.AddRectFilled(at(end, 0) - ImVec2(1, 0), at(end, 1), kInk);
  ImGui::Dummy(size);
}

}  // namespace tw::ui
