#include "web/views/card_grid.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "web/app/navigation.hpp"
#include "web/views/parts.hpp"
#include "web/widgets/marks.hpp"
#include "web/widgets/pictures.hpp"

namespace tw {
namespace {

constexpr float kGap = 14;
constexpr float kCaption = 32;
constexpr float kLineGap = 4;
constexpr float kSmallestTile = 9.5F;
constexpr float kNarrowestCard = 168;

void drawBadge(ImVec2 corner, const std::string& words) {
  const ImVec2 size = ui::measure(words, ui::Font::kSmall);
  ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size + ImVec2(10, 3), ui::faded(ui::kPage, 190),
                                            5, ImDrawFlags_RoundCornersBottomRight);
  ui::write(corner + ImVec2(5, 1), words, ui::Font::kSmall);
}

std::string badgeOf(const Game& game, const Judged& judged, int number, std::optional<int> shown) {
  if (!shown) return text('#', number);
  const Measure& measure = game.measures[*shown];
  const auto value = judged.measures[*shown];
  return text('#', number, " · ", value ? measure.describe(*value) : measure.label() + " none");
}

}  // namespace

std::vector<int> allOf(const SampleCache& cache) {
  std::vector<int> numbers(cache.list().size());
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

ImVec2 CardGrid::Run::cornerOf(int card) const {
  const int row = (card - first) / across;
  return pitch * ImVec2(static_cast<float>((card - first) % across), static_cast<float>(row)) +
         ImVec2(0, top);
}

CardGrid::CardGrid(Cards cards)
    : cards_(std::move(cards)),
      origin_(ImGui::GetCursorPos()),
      width_(std::max(kNarrowestCard, ImGui::GetContentRegionAvail().x)) {
  const Game& game = *cards_.entry.game;
  const auto list = cards_.cache.list();
  if (list.empty() || cards_.numbers.empty())
    startRun(0, rowsOf(game, cards_.cache.request()), columnsOf(game, cards_.cache.request()));
  // Levels no larger than the game's share its cards. Each larger size has its own.
  for (int i = 0; !list.empty() && i < std::ssize(cards_.numbers); ++i) {
    const Level& level = list[cards_.numbers[i]].level;
    const int rows = std::max(level.rows, game.rows);
    const int columns = std::max(level.columns, game.columns);
    if (runs_.empty() || runs_.back().rows != rows || runs_.back().columns != columns)
      startRun(i, rows, columns);
  }
}

void CardGrid::startRun(int first, int rows, int columns) {
  Run run{first, rows, columns};
  if (!runs_.empty()) run.top = runs_.back().cornerOf(first - 1).y + runs_.back().pitch.y;
  const Game& game = *cards_.entry.game;
  const bool cropped = cards_.entry.art->rowsInView < game.rows;
  const float least =
      std::max(kNarrowestCard, kSmallestTile * static_cast<float>(columns) * (cropped ? 0.7F : 1));
  run.across = std::max(1, static_cast<int>((width_ + kGap) / (least + kGap)));
  run.picture.x = std::floor((width_ + kGap) / static_cast<float>(run.across) - kGap);
  run.columnsPerLine =
      std::min(columns, static_cast<int>(run.picture.x / (kSmallestTile * (cropped ? 0.5F : 0.8F))));
  const int lines = (columns + run.columnsPerLine - 1) / run.columnsPerLine;
  const float lineHeight = run.picture.x * static_cast<float>(std::min(rows, cards_.entry.art->rowsInView)) /
                           static_cast<float>(run.columnsPerLine);
  run.picture.y = std::ceil(static_cast<float>(lines) * (lineHeight + kLineGap) - kLineGap);
  run.pitch = run.picture + ImVec2(kGap, kCaption + kGap / 2);
  runs_.push_back(run);
}

const CardGrid::Run& CardGrid::runOf(int card) const {
  return *std::prev(std::ranges::upper_bound(runs_, std::max(card, 0), {}, &Run::first));
}

int CardGrid::firstInRowAt(float y) const {
  const float down = std::max(0.F, ImGui::GetScrollY() + y - origin_.y);
  const Run& run = *std::prev(std::ranges::upper_bound(runs_, down, {}, &Run::top));
  return run.first + static_cast<int>((down - run.top) / run.pitch.y) * run.across;
}

Range CardGrid::visible() const {
  const int lastRow = firstInRowAt(ImGui::GetWindowHeight());
  return {firstInRowAt(kCaption), lastRow + runOf(lastRow).across - 1};
}

float CardGrid::scrollTo(int card) const {
  const float down = runOf(card).cornerOf(card).y;
  return down == 0 ? 0 : origin_.y + down - kGap / 2;
}

int CardGrid::layout() const { return static_cast<int>(width_ * 4096 + origin_.y); }

void CardGrid::draw(App& app) const {
  const int count = static_cast<int>(cards_.numbers.size());
  const Range shown = visible();
  // A row beyond each edge, so that the arrow keys can move out of view.
  const int last = std::min(count - 1, shown.last + runOf(shown.last + 1).across);
  for (int i = std::max(0, shown.first - runOf(shown.first - 1).across); i <= last; ++i) {
    const Run& run = runOf(i);
    ImGui::SetCursorPos(origin_ + run.cornerOf(i));
    if (const Judged* judged = cards_.cache.at(cards_.numbers[i])) card(app, run, *judged, cards_.numbers[i]);
  }
  const Run& top = runOf(shown.first);
  ImGui::SetCursorPos(origin_ + top.cornerOf(std::min(shown.first, std::max(0, count - 1))));
  if (count > 0) ui::notePart("levels", ImGui::GetCursorScreenPos(), {width_, top.picture.y + kCaption - 4});
  const Run& end = runs_.back();
  ImGui::SetCursorPos(origin_ + ImVec2(0, count == 0 ? 0 : end.cornerOf(count - 1).y + end.pitch.y));
  ImGui::Dummy({});
}

void CardGrid::card(App& app, const Run& run, const Judged& judged, int number) const {
  const Game& game = *cards_.entry.game;
  const Level& level = judged.sample.level;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  // In a list, another level takes a number when one is removed.
  ImGui::PushID(cards_.cache.model() == nullptr ? level.tiles.c_str() : "");
  if (ui::hotspot(text(cards_.prefix, "Level ", number), run.picture))
    openLevel(app, cards_.entry, judged.sample, cards_.ofSource ? std::optional(number) : std::nullopt);
  const bool hovered = ImGui::IsItemHovered();

  const int rows = std::min(level.rows, cards_.entry.art->rowsInView);
  const int perLine = std::min(level.columns, run.columnsPerLine);
  const int lines = (level.columns + perLine - 1) / perLine;
  const float lineHeight = (run.picture.y + kLineGap) / static_cast<float>(lines) - kLineGap;
  const float tile =
      std::min(run.picture.x / static_cast<float>(perLine), lineHeight / static_cast<float>(rows));
  for (int line = 0; line < lines; ++line) {
    pictures().draw(
        {.game = game, .art = *cards_.entry.art, .level = level, .route = app.state.paths, .framed = true},
        corner + ImVec2(0, static_cast<float>(line) * (lineHeight + kLineGap)), tile,
        {line * perLine, std::min(level.columns, (line + 1) * perLine) - 1});
  }
  drawBadge(corner, badgeOf(game, judged, number, cards_.measure));
  if (hovered)
    ImGui::GetWindowDrawList()->AddRect(corner - ImVec2(1, 1), corner + run.picture + ImVec2(1, 1),
                                        ui::kAccent, 2, 0, 2);
  caption(app, run, judged, number, corner + ImVec2(0, run.picture.y));
  ImGui::PopID();
}

void CardGrid::caption(App& app, const Run& run, const Judged& judged, int number, ImVec2 corner) const {
  const Game& game = *cards_.entry.game;
  const Assessment& assessment = judged.assessment;
  // The game's first measure, unless the level has the wrong count or none of it.
  const auto first = assessment.correct ? judged.measures.front() : std::nullopt;
  std::string facts =
      first ? game.measures.front().describe(*first) : game.feature().describe(assessment.verdict.features);
  if (!assessment.correct && assessment.missed.empty())
    facts += text(", not ", judged.sample.asked.value_or(0));
  // What was asked for says most.
  const bool aimed = !assessment.missed.empty() || !cards_.cache.request().asks.empty();
  std::vector<std::string> values;
  for (int i = 0; aimed && i < std::ssize(assessment.targeted); ++i) {
    const auto value = assessment.targeted[i];
    const bool shown = assessment.missed.empty()
                           ? cards_.cache.request().asks.find(game.measures[i].name) != std::string::npos
                           : std::ranges::count(assessment.missed, i) > 0;
    if (value && shown) values.push_back(game.measures[i].describe(*value));
  }
  if (!values.empty()) facts = join(values, " · ");
  if (values.empty() && assessment.verdict.playable() && run.picture.x > 260 &&
      game.measures.front().name != "path")
    facts += text(" · path ", assessment.verdict.pathCost);
  if (ImGui::IsItemFocused()) announce(text("Level ", number, ": ", label(assessment), ", ", facts));
  const float buttons = cards_.removable ? 2 * kCaption : kCaption;
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  ui::drawVerdict(corner + ImVec2(8, 15), assessment.usable());
  canvas.PushClipRect(corner, corner + ImVec2(run.picture.x - buttons + 10, kCaption), true);
  const float used = ui::write(corner + ImVec2(21, 7), label(assessment), ui::Font::kSmall);
  ui::write(corner + ImVec2(27 + used, 7), facts, ui::Font::kSmall, ui::kFaintInk);
  canvas.PopClipRect();

  const Level& level = judged.sample.level;
  const auto pressed = [&](std::string_view name, float fromRight) {
    ImGui::SetCursorScreenPos(corner + ImVec2(run.picture.x - fromRight, 0));
    return ui::hotspot(text(cards_.prefix, name, number), {kCaption, kCaption});
  };
  if (cards_.removable) {
    if (pressed("Remove ", 2 * kCaption)) removeEdit(app, game, level);
    ui::drawCross(corner + ImVec2(run.picture.x - 1.5F * kCaption, 15));
  }
  if (pressed("Star ", kCaption)) toggleStar(app, game, level);
  ui::drawStar(corner + ImVec2(run.picture.x - 10, 15), isStarred(app, game, level));
}

}  // namespace tw
