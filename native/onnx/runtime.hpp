#pragma once

#include <atomic>

#include "native/io/library.hpp"
#include "shared/model/rollout.hpp"

namespace tw {

/// A model loaded into native ONNX Runtime.
class Generator {
 public:
  explicit Generator(ModelFile file);
  ~Generator();

  const Model& model() const { return file_.model; }
  /// Fills in a call's outputs. Several threads may call it at once.
  void run(Call& call) const;
  /// Samples number `first` onwards, spread over all cores.
  std::vector<Sample> generate(const Request& request, std::int64_t first, int count) const;
  /// That making all samples so far has taken.
  std::int64_t judgeCalls() const { return judgeCalls_; }
  /// An agent's episodes, one on each level.
  std::vector<Recording> play(std::span<const Level> levels, std::uint32_t seed) const;

 private:
  struct Session;

  ModelFile file_;
  std::unique_ptr<Session> session_;
  mutable std::atomic<std::int64_t> judgeCalls_ = 0;
};

}  // namespace tw
