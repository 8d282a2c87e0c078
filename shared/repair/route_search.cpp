#include "shared/repair/route_search.hpp"

#include <algorithm>
#include <map>
#include <queue>

#include "shared/base/random.hpp"

namespace tw {
namespace {

constexpr std::int64_t kChange = 1 << 16;  // one change outweighs any length of path
constexpr std::int64_t kImpossible = INT64_MAX / 4;

class RouteSearch {
 public:
  RouteSearch(const Game& game, LocalRepair& local, int attempt)
      : game_(game), local_(local), level_(local.level()), attempt_(attempt), arrivals_(level_.size()) {
    for (const Step& step : game.steps) {
      std::vector<std::int32_t>& prices = pricesBySet_[step.cells];
      prices.resize(level_.size());
      prices_.push_back(prices.data());
    }
  }

  bool build() {
    const int start = level_.index(level_.findAny(game_.symbolsOf(game_.is.start)).front());
    const int goal = level_.index(level_.find(game_.goal.symbol).front());
    if (!search(start, goal)) return false;
    std::vector<Arrival> route;
    for (int cell = goal; cell != start; cell = arrivals_[cell].from) route.push_back(arrivals_[cell]);
    for (auto move = route.rbegin(); move != route.rend(); ++move) {
      for (const int number : stepsTo(game_.steps, move->step)) {
        const Step& step = game_.steps[number];
        const Position at = placeOf(move->from, step);
        if (level_.contains(at)) local_.pin(at, static_cast<TileSet>(step.cells));
      }
    }
    return true;
  }

 private:
  struct Arrival {
    std::int64_t cost = kImpossible;
    int from = 0;
    int step = -1;
  };
  using Entry = std::pair<std::int64_t, int>;

  Position placeOf(int from, const Step& step) const {
    return game_.wrapped(level_, level_.position(from) + step.offset);
  }

  std::int64_t priceToPass(int number, Position at) {
    const CellSet wanted = game_.steps[number].cells;
    if (has(wanted, game_.contentAt(level_, at))) return 0;
    if (!level_.contains(at)) return kImpossible;
    std::int32_t& known = prices_[number][level_.index(at)];
    if (known == 0) {
      const auto price = local_.priceOf(at, static_cast<TileSet>(wanted));
      const int jitter = attempt_ == 0 ? 0 : Random(attempt_, level_.index(at)).below(kChange / 2 * attempt_);
      known = price ? static_cast<int>(*price * (kChange / LocalRepair::kPriceOfTile)) + jitter : -1;
    }
    return known < 0 ? kImpossible : known;
  }

  /// Whether the move that arrived at a cell needed `at` to be something that `step` cannot take, as when it
  /// came through the tile that is now to be ground.
  bool contradicts(const Arrival& arrival, const Step& step, Position at) const {
    for (int number = arrival.step; number >= 0; number = game_.steps[number].parent) {
      const Step& earlier = game_.steps[number];
      if (earlier.passes && (earlier.cells & step.cells) == 0 && placeOf(arrival.from, earlier) == at)
        return true;
    }
    return arrival.step >= 0 && level_.position(arrival.from) == at && (step.cells & game_.is.open) == 0;
  }

  bool search(int start, int goal) {
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    queue.emplace(arrivals_[start].cost = 0, start);
    std::vector<std::int64_t> costs(game_.steps.size());
    while (!queue.empty() && queue.top().second != goal) {
      const Entry due = queue.top();
      const int cell = due.second;
      queue.pop();
      if (due.first != arrivals_[cell].cost) continue;
      const Position from = level_.position(cell);
      walkSteps(game_.steps.data(), 0, static_cast<int>(costs.size()), [&](const Step& step, int number) {
        const Position at = game_.wrapped(level_, from + step.offset);
        if (!step.passes && contradicts(arrivals_[cell], step, at)) return false;
        const std::int64_t cost = costs[number] = (step.parent < 0 ? due.first : costs[step.parent]) +
                                                  (step.passes ? 1 : 0) + priceToPass(number, at);
        if (cost >= kImpossible) return false;
        if (step.mayStop && cost < arrivals_[level_.index(at)].cost) {
          arrivals_[level_.index(at)] = {cost, cell, number};
          queue.emplace(cost, level_.index(at));
        }
        return true;
      });
    }
    return !queue.empty();
  }

  const Game& game_;
  LocalRepair& local_;
  const Level& level_;
  int attempt_;
  std::vector<Arrival> arrivals_;
  /// Of making each cell one of a set: 0 until asked, and -1 if it cannot be.
  std::map<CellSet, std::vector<std::int32_t>> pricesBySet_;
  std::vector<std::int32_t*> prices_;  // by step
};

}  // namespace

bool buildRoute(const Game& game, LocalRepair& local, int attempt) {
  return RouteSearch(game, local, attempt).build();
}

}  // namespace tw
