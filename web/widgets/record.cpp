#include "web/widgets/record.hpp"

namespace tw::ui {

void Record::clear() {
  text.clear();
  controls.clear();
  focused.clear();
}

void Record::addText(std::string_view words) { (text += words) += '\n'; }

void Record::addControl(std::string_view name) {
  controls.push_back({std::string(name), ImGui::GetItemRectMin(), ImGui::GetItemRectSize()});
  if (ImGui::IsItemFocused() && ImGui::GetIO().NavVisible) focused = name;
}

Record& record() {
  static Record instance;
  return instance;
}

}  // namespace tw::ui
