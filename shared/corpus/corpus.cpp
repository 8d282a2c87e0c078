#include "shared/corpus/corpus.hpp"

#include "shared/base/bytes.hpp"
#include "shared/base/text.hpp"

namespace tw {

std::string CorpusClass::name() const {
  return text(playable ? "playable" : "unplayable", features == kAnyCount ? "" : text('-', features));
}

std::vector<CorpusClass> corpusClasses(const Recipe& recipe) {
  if (recipe.classes.empty()) return {{true, CorpusClass::kAnyCount}};
  std::vector<CorpusClass> kinds;
  for (const bool playable : {true, false}) {
    if (!playable && recipe.hills) break;
    for (const int features : recipe.classes) kinds.push_back({playable, features});
  }
  return kinds;
}

Corpus corpusOf(const Game& game, const Recipe& recipe, std::vector<Level> playable) {
  Corpus corpus;
  for (Level& level : playable) {
    const CorpusClass kind{true, recipe.classes.empty() ? CorpusClass::kAnyCount : game.countFeatures(level)};
    if (corpus.empty() || corpus.back().kind != kind) corpus.push_back({kind});
    corpus.back().levels.push_back(std::move(level));
  }
  return corpus;
}

std::vector<Level> levelsOf(const Corpus& corpus, bool playable) {
  std::vector<Level> levels;
  for (const CorpusPart& part : corpus) {
    if (part.kind.playable == playable) levels.insert(levels.end(), part.levels.begin(), part.levels.end());
  }
  return levels;
}

std::string corpusHash(const Corpus& corpus) { return contentHash(toText(levelsOf(corpus, true))); }

}  // namespace tw
