// A canvas has no DOM for scripts to look at, so widgets note here what they drew in the last frame.
#pragma once

#include <imgui.h>

#include <string>
#include <vector>

namespace tw::ui {

struct Record {
  struct Control {
    std::string name;
    ImVec2 corner;
    ImVec2 size;
  };

  std::string text;
  std::vector<Control> controls;
  std::string focused;  // the control that the keyboard is on

  void clear();
  void addText(std::string_view words);
  /// Names the item that was just submitted.
  void addControl(std::string_view name);
};

Record& record();

}  // namespace tw::ui
