#include "web/widgets/diagrams.hpp"

#include <algorithm>

#include "shared/model/data_selection.hpp"
#include "web/widgets/text.hpp"

namespace tw::ui {

void dataDiagram(const Card& card, float width) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float unit = std::min(width, 170.F) / 100;
  const ImVec2 size = ImVec2(100, 52) * unit + ImVec2(0, 18);
  const auto at = [&](float x, float y) { return corner + ImVec2(x, y) * unit + ImVec2(0, 18); };
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRect(corner, corner + size, kControlHovered, 4);
  for (const float x : {38.F, 62.F}) canvas.AddCircle(at(x, 24), 24 * unit, kFaintInk);
  write(corner + ImVec2(4, 1), "playable", Font::kSmall, kFaintInk);
  write(corner + ImVec2(size.x - 4 - measure("correct", Font::kSmall).x, 1), "correct", Font::kSmall,
        kFaintInk);

  const int right = card.features.value_or(1);
  for (const auto& [kind, x, y] : {std::tuple{CorpusClass{true, right}, 50.F, 24.F},
                                   {{true, right + 1}, 26.F, 24.F},
                                   {{false, right}, 74.F, 24.F},
                                   {{false, right + 1}, 92.F, 45.F}}) {
    const Role role = roleOf(card, kind);
    if (role == Role::kUnused) continue;
    const Colour colour = role == Role::kPositive ? kGood : kBad;
    canvas.AddRectFilled(at(x - 4.5F, y - 1), at(x + 4.5F, y + 1), colour);
    if (role == Role::kPositive) canvas.AddRectFilled(at(x - 1, y - 4.5F), at(x + 1, y + 4.5F), colour);
  }
  ImGui::Dummy(size);
}

void learningCurve(std::span<const Stage> stages, std::size_t chosen) {
  const ImVec2 corner = ImGui::GetCursorScreenPos() + ImVec2(38, 22);
  const ImVec2 size(std::min(ImGui::GetContentRegionAvail().x, 640.F) - 46, squat() ? 56 : 110);
  const auto at = [&](const Stage& stage, double share) {
    return corner +
           size * ImVec2(static_cast<float>(stage.step) / static_cast<float>(std::max(1, stages.back().step)),
                         static_cast<float>(1 - share));
  };
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRect(corner, corner + size, kControlHovered);
  const auto tick = [&](ImVec2 anchor, const std::string& label, ImVec2 pivot) {
    write(anchor - measure(label, Font::kSmall) * pivot, label, Font::kSmall, kFaintInk);
  };
  for (const int part : {0, 1, 2}) {
    const float share = static_cast<float>(part) / 2;
    tick(corner + ImVec2(-4, size.y * (1 - share)), text(50 * part, '%'), {1, 0.5F});
    const int step = stages.back().step * part / 2;
    tick(corner + ImVec2(size.x * share, size.y + 3),
         part == 2 ? counted(step, "training step") : grouped(step), {share, 0});
  }
  canvas.AddLine(corner + ImVec2(0, size.y / 2), corner + size * ImVec2(1, 0.5F), kControl);
  canvas.AddLine(at(stages[chosen], 0), at(stages[chosen], 1), kAccent, 2);

  float legend = 0;
  for (const auto& [name, rate, colour, corners] :
       {std::tuple{"playable", &Stage::playable, rgb(0x8fb8ff), 4},
        {"and correct", &Stage::playableAndCorrect, kInk, 3},
        {"usable", &Stage::usable, kGood, 12}}) {
    std::vector<ImVec2> points;
    for (const Stage& stage : stages) points.push_back(at(stage, (stage.*rate).share()));
    canvas.AddPolyline(points.data(), static_cast<int>(points.size()), colour, 0, 1.5F);
    points.push_back(corner + ImVec2(legend + 4, -12));
    for (const ImVec2 point : points) canvas.AddNgonFilled(point, 4, colour, corners);
    legend += 26 + write(corner + ImVec2(legend + 12, -20), name, Font::kSmall, colour);
  }
  if (size.x > 480)
    tick(corner + ImVec2(size.x, -20),
         text("of ", grouped(stages.back().usable.count), " samples at each dot"), {1, 0});
  ImGui::Dummy(size + ImVec2(46, 40));
}

}  // namespace tw::ui
