// A canvas has no DOM for scripts and lessons to look at, so widgets note here what they drew in the last
// frame.
#pragma once

#include <imgui.h>

#include <functional>
#include <string>
#include <vector>

namespace tw::ui {

struct Record {
  struct Item {
    std::string name;
    ImVec2 corner;
    ImVec2 size;
    bool inView = false;  // all of it
  };

  std::string text;
  std::vector<Item> controls;
  std::vector<Item> subjects;  // the controls and parts that a lesson is pointing at
  std::string focused;         // the control that the keyboard is on
  std::string announcement;    // what a screen reader should say of the screen

  void addText(std::string_view words);
  /// Names the item that was just submitted.
  void addControl(std::string_view name);
};

Record& record();

/// Starts a frame's record. What has one of these names is outlined and, if `reveal`, scrolled into view.
void beginRecord(std::vector<std::string> subjects, bool reveal);
void endRecord();

/// A part of the page that a lesson can point at.
void part(std::string_view name, const std::function<void()>& inside);
bool isSubject(std::string_view name);
void notePart(std::string_view name, ImVec2 corner, ImVec2 size);

}  // namespace tw::ui
