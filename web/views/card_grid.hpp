#pragma once

#include <imgui.h>

#include "web/app/app.hpp"

namespace tw {

struct Cards {
  const GameEntry& entry;
  SampleCache& cache;
  std::span<const int> numbers;  // of the draws to show
  bool ofSource = false;         // whether those are the numbers of the state's own source
  bool removable = false;        // they are edits of My work
  std::optional<int> measure;    // to show on each
  std::string prefix;            // of the controls' names, where a screen has several grids
};

/// 0, 1, 2 and so on, for all of a list.
std::vector<int> allOf(const SampleCache& cache);

/// Levels as cards, at the cursor. Only the rows in view cost anything. A click opens the level.
class CardGrid {
 public:
  explicit CardGrid(Cards cards);

  void draw(App& app) const;
  /// The cards in view, whether or not there are that many.
  Range visible() const;
  float scrollTo(int card) const;
  /// Changes when cards move.
  int layout() const;

 private:
  /// Cards of one shape, which start on a new row.
  struct Run {
    int first = 0;
    int rows = 0;  // of tiles
    int columns = 0;
    int across = 1;
    int columnsPerLine = 0;  // a very wide level wraps like text
    ImVec2 picture;
    ImVec2 pitch;
    float top = 0;

    ImVec2 cornerOf(int card) const;
  };

  void startRun(int first, int rows, int columns);
  const Run& runOf(int card) const;
  int firstInRowAt(float y) const;
  void card(App& app, const Run& run, const Judged& judged, int number) const;
  void caption(App& app, const Run& run, const Judged& judged, int number, ImVec2 corner) const;

  Cards cards_;
  ImVec2 origin_;
  float width_;
  std::vector<Run> runs_;
};

}  // namespace tw
