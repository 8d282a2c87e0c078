// A corpus: playable and unplayable levels for each feature count, made of an example's patterns.
#pragma once

#include "shared/corpus/pattern_solver.hpp"
#include "shared/corpus/tile_odds.hpp"
#include "shared/judge/judge.hpp"

namespace tw {

/// One file of a corpus.
struct CorpusClass {
  /// A corpus from search is one class, whatever its levels' counts.
  static constexpr int kAnyCount = -1;

  bool playable = true;
  int features = 0;

  bool holds(const Verdict& verdict) const {
    return verdict.playable() == playable && (features == kAnyCount || features == verdict.features);
  }
  /// "playable-2", "unplayable-1", "playable".
  std::string name() const;
  bool operator==(const CorpusClass&) const = default;
};

/// The playable classes, then the unplayable ones. Hills have none of those.
std::vector<CorpusClass> corpusClasses(const Recipe& recipe);

struct CorpusPart {
  CorpusClass kind;
  std::vector<Level> levels;
};

using Corpus = std::vector<CorpusPart>;

/// Playable levels in their classes, in the order that they have.
Corpus corpusOf(const Game& game, const Recipe& recipe, std::vector<Level> playable);
std::vector<Level> levelsOf(const Corpus& corpus, bool playable);
/// The content hash of the playable levels, which are all that scores depend on.
std::string corpusHash(const Corpus& corpus);

/// What an example teaches. Its methods may be called from several threads.
class CorpusMaker {
 public:
  /// Refuses an example that cannot make this game's levels; `source` names it.
  CorpusMaker(const Game& game, const Recipe& recipe, std::span<const Level> examples,
              std::string_view source);

  /// `count` distinct levels. With `pairs`, only levels that are well-formed under them: pass those of
  /// the playable levels when making unplayable ones. `made` is called after each level.
  std::vector<Level> make(CorpusClass kind, int count, std::uint64_t seed, const PairRules* pairs = nullptr,
                          const std::function<void()>& made = {}) const;

  int patternCount() const { return table_.patternCount(); }

 private:
  class Run;

  const Game* game_;
  Recipe recipe_;
  std::string source_;
  PatternTable table_;
  TileOdds odds_;
  char featureKey_;  // the feature's rarest tile, which is placed only as part of a feature
};

}  // namespace tw
