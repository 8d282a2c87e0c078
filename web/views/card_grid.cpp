#include "web/views/card_grid.hpp"

#include <algorithm>
#include <cmath>

#include "web/widgets/controls.hpp"
#include "web/widgets/marks.hpp"

namespace tw {
namespace {

constexpr float kGap = 14;
constexpr float kCaption = 32;
constexpr float kLineGap = 4;
constexpr float kSmallestTile = 9.5F;
constexpr float kNarrowestCard = 168;

}  // namespace

CardGrid::CardGrid(const Game& game, int rows, int columns) : origin_(ImGui::GetCursorPos()) {
  rows = std::min(rows, game.rowsInView);
  const float width = std::max(kNarrowestCard, ImGui::GetContentRegionAvail().x);
  const float least =
      std::max(kNarrowestCard, kSmallestTile * static_cast<float>(columns) * (rows < game.rows ? 0.7F : 1));
  across_ = std::max(1, static_cast<int>((width + kGap) / (least + kGap)));
  picture_.x = std::floor((width + kGap) / static_cast<float>(across_) - kGap);
  columnsPerLine_ =
      std::min(columns, static_cast<int>(picture_.x / (kSmallestTile * (rows < game.rows ? 0.5F : 0.8F))));
  const int lines = (columns + columnsPerLine_ - 1) / columnsPerLine_;
  const float lineHeight = picture_.x * static_cast<float>(rows) / static_cast<float>(columnsPerLine_);
  picture_.y = std::ceil(static_cast<float>(lines) * (lineHeight + kLineGap) - kLineGap);
  pitch_ = picture_ + ImVec2(kGap, kCaption + kGap / 2);
}

Range CardGrid::visible() const {
  const auto rowAt = [&](float y) {
    return std::max(0, static_cast<int>((ImGui::GetScrollY() + y - origin_.y) / pitch_.y));
  };
  return {rowAt(kCaption) * across_, (rowAt(ImGui::GetWindowHeight()) + 1) * across_ - 1};
}

float CardGrid::scrollTo(int card) const {
  const int row = card / across_;
  return row == 0 ? 0 : origin_.y + static_cast<float>(row) * pitch_.y - kGap / 2;
}

void CardGrid::draw(App& app, const GameEntry& entry, Draws& draws, std::span<const int> numbers,
                    bool ofSource) const {
  const int count = static_cast<int>(numbers.size());
  const auto cornerOf = [&](int index) {
    const int row = index / across_;
    return origin_ + pitch_ * ImVec2(static_cast<float>(index % across_), static_cast<float>(row));
  };
  // A row beyond each edge, so that the arrow keys can move out of view.
  for (int i = std::max(0, visible().first - across_); i < count && i <= visible().last + across_; ++i) {
    ImGui::SetCursorPos(cornerOf(i));
    if (const Judged* judged = draws.at(numbers[i])) card(app, entry, *judged, numbers[i], ofSource);
  }
  ImGui::SetCursorPos(cornerOf((count + across_ - 1) / across_ * across_));
  ImGui::Dummy({});
}

void CardGrid::card(App& app, const GameEntry& entry, const Judged& judged, int number, bool ofSource) const {
  const Game& game = entry.game;
  const Level& level = judged.sample.level;
  const Assessment& assessment = judged.assessment;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  if (ui::hotspot(text("Level ", number), picture_)) {
    app.openLevel(game, judged.sample,
                  ofSource && app.state.request.latent.empty() ? std::optional(number) : std::nullopt);
  }
  const bool hovered = ImGui::IsItemHovered();
  const bool focused = ImGui::IsItemFocused();

  const int rows = std::min(level.rows, game.rowsInView);
  const bool wraps =
      picture_.y > picture_.x * static_cast<float>(rows + 1) / static_cast<float>(columnsPerLine_);
  const int perLine = wraps ? columnsPerLine_ : level.columns;
  const int lines = (level.columns + perLine - 1) / perLine;
  const float lineHeight = (picture_.y + kLineGap) / static_cast<float>(lines) - kLineGap;
  const float tile =
      std::min(picture_.x / static_cast<float>(perLine), lineHeight / static_cast<float>(rows));
  for (int line = 0; line < lines; ++line) {
    app.pictures.draw(
        {.game = game, .art = entry.art, .level = level, .route = app.state.paths, .framed = true},
        corner + ImVec2(0, static_cast<float>(line) * (lineHeight + kLineGap)), tile,
        {line * perLine, std::min(level.columns, (line + 1) * perLine) - 1});
  }
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  if (hovered) canvas.AddRect(corner - ImVec2(1, 1), corner + picture_ + ImVec2(1, 1), ui::kAccent, 2, 0, 2);

  const ImVec2 caption = corner + ImVec2(0, picture_.y);
  std::string facts = counted(assessment.verdict.features, game.featureName);
  if (!assessment.correct) facts += text(", not ", judged.sample.asked.value_or(0));
  if (assessment.verdict.playable() && picture_.x > 260)
    facts += text(" · path ", assessment.verdict.pathCost);
  ui::drawVerdict(caption + ImVec2(8, 15), assessment.usable());
  canvas.PushClipRect(caption, caption + ImVec2(picture_.x - 22, kCaption), true);
  const float used = ui::write(caption + ImVec2(21, 7), label(assessment), ui::Font::kSmall);
  ui::write(caption + ImVec2(27 + used, 7), facts, ui::Font::kSmall, ui::kFaintInk);
  canvas.PopClipRect();
  if (focused) app.announcement = text("Level ", number, ": ", label(assessment), ", ", facts);

  ImGui::SetCursorScreenPos(caption + ImVec2(picture_.x - kCaption, 0));
  if (ui::hotspot(text("Star ", number), {kCaption, kCaption})) app.toggleStar(game, level);
  ui::drawStar(caption + ImVec2(picture_.x - 10, 15), app.shelf.holds(Shelf::kStarred, game, level));
}

}  // namespace tw
