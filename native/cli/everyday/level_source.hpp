// Where `sample` gets its levels: from a model, or from search.
#pragma once

#include <functional>
#include <memory>

#include "native/io/library.hpp"
#include "shared/model/sampler.hpp"

namespace tw {

/// So many levels with the same targets.
struct Order {
  Targets targets;
  int count = 1;
  std::string place;  // where it was asked for, to begin a message with
};

class LevelSource {
 public:
  using Receiver = std::function<void(const Sample& sample, std::string_view metaLines)>;

  virtual ~LevelSource() = default;
  virtual const Game& game() const = 0;
  /// Hands over each order's levels in turn, and refuses at the first that cannot be met. Returns what they
  /// took, such as "12 samples".
  virtual std::string fill(const Request& request, std::span<const Order> orders,
                           const Receiver& receive) = 0;
};

std::unique_ptr<LevelSource> modelSource(const Path& model);
/// For a name such as dungeon/search or my-game/search, and otherwise null.
std::unique_ptr<LevelSource> searchSource(const Path& name);

}  // namespace tw
