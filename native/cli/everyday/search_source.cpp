#include <utility>

#include "native/cli/everyday/level_source.hpp"
#include "native/io/parallel.hpp"
#include "shared/corpus/level_search.hpp"
#include "shared/judge/targets.hpp"

namespace tw {
namespace {

class SearchSource : public LevelSource {
 public:
  explicit SearchSource(const std::string& nameOrFolder) : folder_(nameOrFolder) {
    if (!folder_.recipe.search)
      refuse(folder_.game.title, R"( has no "search" in the "recipe" of its game.json)");
    settings_ = *folder_.recipe.search;
  }

  const Game& game() const override { return folder_.game; }

  std::string fill(const Request& request, std::span<const Order> orders, const Receiver& receive) override {
    if (request.keep || request.columns != 0 || request.temperature != Request().temperature)
      refuse("--keep, --width and --temperature are for models, and do not apply to search");
    std::vector<const Order*> batch;
    // The first batches are small, so that a request that cannot be met ends promptly.
    std::size_t size = coreCount();
    for (const Order& order : orders) {
      for (int i = 0; i < order.count; ++i) {
        batch.push_back(&order);
        if (batch.size() < size) continue;
        search(request, std::exchange(batch, {}), receive);
        size = std::min<std::size_t>(2 * size, kLevelsPerCore * coreCount());
      }
    }
    search(request, batch, receive);
    return counted(judgeCalls_, "judge call");
  }

 private:
  static constexpr std::size_t kLevelsPerCore = 16;

  static Targets targetsOf(const Game& game, const Request& request, const Order& order) {
    Targets targets = order.targets;
    if (const auto count = request.features)
      targets.push_back({game.featureIndex, 1.0 * *count, 1.0 * *count});
    return targets;
  }

  void search(const Request& request, const std::vector<const Order*>& batch, const Receiver& receive) {
    std::vector<SearchedLevel> found(batch.size());
    inParallel(static_cast<int>(batch.size()), [&](int i) {
      found[i] = searchForLevel(game(), settings_, targetsOf(game(), request, *batch[i]),
                                Random(request.seed, made_ + i));
    });
    for (std::size_t i = 0; i < batch.size(); ++i, ++made_) {
      const SearchedLevel& result = found[i];
      const std::string effort = grouped(result.judgeCalls) + " tries";
      if (!request.raw && !result.playable)
        refuse("found no playable level of ", game().title, " in ", effort);
      if (!request.raw && !result.onTarget)
        refuse(batch[i]->place, ": ",
               describeMiss(game(), targetsOf(game(), request, *batch[i]), effort, result.measures));
      judgeCalls_ += result.judgeCalls;
      receive({result.level, request.features}, {});
    }
  }

  GameFolder folder_;
  SearchSettings settings_;
  std::int64_t made_ = 0;
  std::int64_t judgeCalls_ = 0;
};

}  // namespace

std::unique_ptr<LevelSource> searchSource(const Path& name) {
  if (name.filename() != "search" || !name.has_parent_path() || std::filesystem::exists(name)) return nullptr;
  return std::make_unique<SearchSource>(name.parent_path());
}

}  // namespace tw
