#include "web/views/result_table.hpp"

#include <algorithm>

#include "web/widgets/controls.hpp"
#include "web/widgets/diagrams.hpp"
#include "web/widgets/marks.hpp"
#include "web/widgets/record.hpp"

namespace tw {
namespace {

/// Draws it too.
bool cellPressed(const Cell& cell, const std::string& name) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  if (!cell.value.empty()) ui::say(cell.value, ui::Font::kStrong, cell.arm ? ui::kAccent : ui::kInk);
  if (!cell.published.empty()) {
    if (!ui::narrow()) ImGui::SameLine(0, 10);
    ui::say(cell.published);
  }
  if (cell.rate) ui::rateBar(cell.rate->share(), cell.interval);
  if (!cell.detail.empty()) ui::hint(cell.detail);
  if (!cell.arm) return false;
  const ImVec2 size(width, std::max(1.F, ImGui::GetCursorScreenPos().y - corner.y));
  ImGui::SetCursorScreenPos(corner);
  const bool clicked = ui::hotspot(name, size);
  if (ImGui::IsItemHovered())
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size, ui::faded(ui::kInk, 24), 4);
  return clicked;
}

/// A column of GANs is headed by what they were fed.
void showHeading(const ResultTable& table, std::size_t column, const Results& results) {
  ui::say(table.headings[column], ui::Font::kStrong);
  const auto row = std::ranges::find_if(
      table.rows, [&](const ResultTable::Row& r) { return r.cells[column].arm.has_value(); });
  if (row == table.rows.end() || !table.ofGans || ui::squat()) return;
  ui::dataDiagram(results.arms[row->cells[column].arm.value_or(0)].card, ImGui::GetContentRegionAvail().x);
}

}  // namespace

const Cell* showResultTable(const ResultTable& table, const Results& results) {
  ImGui::Dummy({});
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ui::say(table.title, ui::narrow() || ui::squat() ? ui::Font::kStrong : ui::Font::kTitle);
  const std::string name = table.title.substr(0, table.title.find('.'));
  const Cell* clicked = nullptr;
  const int columns = static_cast<int>(table.headings.size()) + (ui::narrow() ? 0 : 1);
  const ImVec2 size(std::min(ImGui::GetContentRegionAvail().x - 6, 960.F), 0);
  // A table for each row, so that on a phone its label can stand above it.
  const auto line = [&](const std::string& label, const std::function<void(std::size_t)>& cell) {
    if (ui::narrow() && !label.empty()) ui::say(label);
    if (!ImGui::BeginTable(text(table.title, label).c_str(), columns, ImGuiTableFlags_SizingStretchSame,
                           size))
      return;
    if (!ui::narrow() && ImGui::TableNextColumn()) ui::say(label);
    for (std::size_t column = 0; column < table.headings.size(); ++column) {
      ImGui::TableNextColumn();
      cell(column);
    }
    ImGui::EndTable();
    ImGui::GetWindowDrawList()->AddLine(ImGui::GetCursorScreenPos(), ImGui::GetCursorScreenPos() + size,
                                        ui::kControl);
  };
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {8, 3});
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {6, 5});
  line("", [&](std::size_t column) { showHeading(table, column, results); });
  // The rows that a lesson points at come first, where they fit on a projector with their headings.
  const auto nameOf = [&](const ResultTable::Row* row) { return text(name, ": ", row->label); };
  std::vector<const ResultTable::Row*> rows;
  for (const ResultTable::Row& row : table.rows) rows.push_back(&row);
  std::ranges::stable_partition(rows, ui::isSubject, nameOf);
  for (const ResultTable::Row* row : rows) {
    ImGui::PushID(row);
    const ImVec2 rowCorner = row == rows.front() ? corner : ImGui::GetCursorScreenPos();
    line(row->label, [&](std::size_t column) {
      if (cellPressed(row->cells[column], text(nameOf(row), ": ", table.headings[column])))
        clicked = &row->cells[column];
    });
    ui::notePart(nameOf(row), rowCorner, {size.x, ImGui::GetCursorScreenPos().y - rowCorner.y - 3});
    ImGui::PopID();
  }
  ImGui::PopStyleVar(2);
  ui::notePart(name, corner, {size.x, ImGui::GetCursorScreenPos().y - corner.y - 3});
  ImGui::Dummy({0, 0});
  ui::hint(table.note + (table.ofGans && !ui::squat()
                             ? " The diagrams show what each was fed: positives (+) and negatives (−)."
                             : ""));
  return clicked;
}

}  // namespace tw
