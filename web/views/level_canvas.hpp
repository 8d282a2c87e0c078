#pragma once

#include "web/app/editor.hpp"

namespace tw {

/// What a press on the level does.
struct Brush {
  char symbol = 0;  // a tile, kUndecided to mark for redrawing, or 0 to only look
  bool wholeColumn = false;

  bool operator==(const Brush&) const = default;
};

/// The level at the state's zoom, painted by mouse, finger, or arrow keys and Space.
class LevelCanvas {
 public:
  void draw(App& app, Editor& editor, const Picture& picture, Brush brush);
  /// Scrolls a tall level to its surface. The canvas's height takes a frame to count.
  void frame() { framesToFrame_ = 2; }

 private:
  void stroke(Editor& editor, const Picture& picture, Brush brush, Position from, Position to);
  bool moveCursor(const Level& level);

  Position cursor_;
  int framesToFrame_ = 0;
};

}  // namespace tw
