#include "shared/planner/move_menu.hpp"

#include <algorithm>
#include <bit>
#include <map>

namespace tw {
namespace {

constexpr std::size_t kMostOnOnePage = 30;
constexpr int kLastDepth = 2;

}  // namespace

MoveMenu::MoveMenu(const Game& game, TileSet puts) : pages_(1), picks_(game.steps.size()), puts_(puts) {
  pages_[0].entries.push_back({Entry::Kind::kEnd});
  for (; puts != 0; puts &= puts - 1)
    pages_[0].entries.push_back({Entry::Kind::kPut, std::countr_zero(puts)});
  std::vector<int> stops;
  for (int step = 0; step < std::ssize(game.steps); ++step) {
    if (game.steps[step].mayStop) stops.push_back(step);
    highest_ = std::min(highest_, game.steps[step].offset.row);
  }
  addMoves(game, 0, stops, stops.size() <= kMostOnOnePage ? kLastDepth : 0);
}

void MoveMenu::addMoves(const Game& game, int page, const std::vector<int>& stops, int depth) {
  std::map<int, std::vector<int>> groups;
  for (const int stop : stops) {
    const Position offset = game.steps[stop].offset;
    groups[depth == 0 ? offset.column : depth == 1 ? offset.row : stop].push_back(stop);
  }
  for (const auto& [value, group] : groups) {
    // A height has the same option on every page, so that what is learned of it carries over.
    const int option = depth == 1 ? value - highest_ : static_cast<int>(pages_[page].entries.size());
    if (option >= kMostOptions) return;
    for (const int stop : group) picks_[stop].push_back({page, option});
    const int next = static_cast<int>(pages_.size());
    pages_[page].entries.resize(option + 1);
    pages_[page].entries[option] =
        group.size() == 1 ? Entry{Entry::Kind::kMove, group.front()} : Entry{Entry::Kind::kPage, next};
    if (group.size() == 1) continue;
    const Position offset = game.steps[group.front()].offset;
    pages_.push_back({.depth = depth + 1, .offset = {depth == 0 ? 0 : offset.row, offset.column}});
    addMoves(game, next, group, depth + 1);
  }
}

int MoveMenu::optionToPut(int tile) const { return 1 + std::popcount(puts_ & ((TileSet{1} << tile) - 1)); }

int MoveMenu::widest() const {
  std::size_t most = 0;
  for (const Page& page : pages_) most = std::max(most, page.entries.size());
  return static_cast<int>(most);
}

}  // namespace tw
