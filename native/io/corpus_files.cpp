#include "native/io/corpus_files.hpp"

#include "native/io/library.hpp"
#include "native/io/parallel.hpp"
#include "native/io/progress.hpp"
#include "native/io/replacing.hpp"
#include "shared/corpus/hills.hpp"
#include "shared/corpus/searched_corpus.hpp"

namespace tw {
namespace {

Path fileOf(const Path& folder, CorpusClass kind) { return folder / (kind.name() + ".lvl"); }

}  // namespace

Corpus loadCorpus(const Definition& definition, const Path& folder, bool withUnplayable) {
  const Game& game = definition.game;
  Corpus corpus;
  Judge judge(game);
  for (const CorpusClass kind : corpusClasses(definition.needRecipe())) {
    if (!kind.playable && !withUnplayable) continue;
    const Path file = fileOf(folder, kind);
    const CorpusPart& part = corpus.emplace_back(kind, loadLevels({file}, game.alphabet()));
    for (const Level& level : part.levels) {
      const auto where = [&] { return text(file.string(), ": level ", &level - part.levels.data()); };
      if (level.rows != game.rows || level.columns != game.columns) {
        refuse(where(), " is ", level.rows, " x ", level.columns, ", but ", game.title, " levels are ",
               game.rows, " x ", game.columns);
      }
      if (const Verdict verdict = judge(level); !kind.holds(verdict)) {
        refuse(where(), " does not belong in this file: it is ",
               verdict.playable() ? "playable" : "unplayable", " and has ",
               counted(verdict.features, game.feature().noun));
      }
    }
  }
  return corpus;
}

std::vector<Level> searchForCorpus(const Definition& definition, const Path& example, int count,
                                   std::uint32_t seed) {
  const Game& game = definition.game;
  const SearchSettings settings = definition.recipe.search.value_or(SearchSettings());
  const LevelSearch search(game, settings,
                           settings.examples ? loadLevels({example}, game.alphabet()) : std::vector<Level>(),
                           nameOf(example));
  Progress progress(game.name + " corpus", count);
  return searchForCorpus(game, search, count, seed, inParallel, [&] { progress.advance(); });
}

void makeCorpus(const Definition& definition, const Path& example, int perClass, std::uint32_t seed,
                const Path& folder) {
  const Game& game = definition.game;
  const Recipe& recipe = definition.needRecipe();
  if (recipe.classes.empty()) {
    const Path file = fileOf(folder, corpusClasses(recipe).front());
    checkWritable(file);
    return writeKeepingForeign(folder,
                               {{file, toText(searchForCorpus(definition, example, perClass, seed))}});
  }
  std::optional<CorpusMaker> maker;
  if (!recipe.hills) maker.emplace(game, recipe, loadLevels({example}, game.alphabet()), nameOf(example));
  Corpus corpus;
  for (const CorpusClass kind : corpusClasses(recipe)) {
    checkWritable(fileOf(folder, kind));
    corpus.push_back({kind});
  }
  Progress progress(game.name + " corpus", perClass * std::ssize(corpus));
  const auto make = [&](CorpusPart& part, const PairRules* pairs) {
    const auto made = [&] { progress.advance(); };
    part.levels = maker ? maker->make(part.kind, perClass, seed, pairs, made)
                        : makeDistinctHills(game, recipe.hills.value_or(HillSettings()), part.kind.features,
                                            perClass, seed, made);
  };
  const int classes = static_cast<int>(recipe.classes.size());
  inParallel(classes, [&](int i) { make(corpus[i], nullptr); });
  const PairRules pairs = learnPairs(game, levelsOf(corpus, true));
  // The most crowded class takes longest, so it starts first.
  inParallel(maker ? classes : 0, [&](int i) { make(corpus[2 * classes - 1 - i], &pairs); });
  Files files;
  for (const CorpusPart& part : corpus) files[fileOf(folder, part.kind)] = toText(part.levels);
  writeKeepingForeign(folder, std::move(files));
}

}  // namespace tw
