#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "web/widgets/text.hpp"

namespace tw::ui {

enum class Look : std::uint8_t { kPlain, kChosen, kQuiet, kDisabled };

constexpr Look chosenIf(bool chosen) { return chosen ? Look::kChosen : Look::kPlain; }
constexpr Look enabledIf(bool enabled) { return enabled ? Look::kPlain : Look::kDisabled; }

/// An area that takes clicks and the keyboard's focus, for the caller to draw in. If the name can pass to
/// another thing, as a place in a list does, `identity` says which thing it is.
bool hotspot(std::string_view name, ImVec2 size, std::string_view identity = {});
float buttonWidth(std::string_view label);

/// Items side by side, which wrap like words.
class Row {
 public:
  /// Call before any item of this width.
  void place(float width);
  /// `name` tells apart buttons that have the same label.
  bool button(std::string_view label, Look look = Look::kPlain, std::string_view name = {});
  void toggle(std::string_view label, bool& on);
  /// A button that opens a list. Returns the item picked.
  std::optional<int> menu(std::string_view name, std::string_view label, std::span<const std::string> items,
                          float width = 0);

 private:
  bool first_ = true;
};

/// A full-width menu that shows its current item.
std::optional<int> choose(std::string_view name, std::span<const std::string> items, int current);

bool slider(const std::string& name, float& value, float least, float most, int decimals);
/// Gives what was typed, once typing ends. On a touch screen it opens the browser's prompt.
std::optional<std::string> textField(const std::string& name, const std::string& value, float width);
void progressBar(double share);

/// Asks for another frame. The shell reads and clears it.
bool& animating();

}  // namespace tw::ui
