#include "native/cli/training/make_corpus.hpp"

#include <algorithm>

#include "native/io/parallel.hpp"
#include "native/io/progress.hpp"
#include "shared/corpus/hills.hpp"
#include "shared/import/marks.hpp"
#include "shared/import/segments.hpp"

namespace tw {
namespace {

/// A network learns fewer levels of a class than this by heart.
constexpr int kFewestOfAClass = 50;

/// Fills each part that has fewer than `fewest` levels up to `wanted`, and returns how many that took.
/// Playable levels only: the LSTM finds its own negatives.
std::int64_t fillFromPatterns(const Game& game, const CorpusMaker& maker, Corpus& corpus, int fewest,
                              int wanted, std::uint32_t seed) {
  std::vector<CorpusPart*> parts;
  std::int64_t missing = 0;
  for (CorpusPart& part : corpus) {
    if (std::ssize(part.levels) >= fewest) continue;
    parts.push_back(&part);
    missing += wanted - std::ssize(part.levels);
  }
  Progress progress(game.name + " corpus", wanted * std::ssize(parts));
  inParallel(static_cast<int>(parts.size()), [&](int i) {
    std::vector<Level>& levels = parts[i]->levels;
    const std::vector<Level> own = levels;
    for (Level& made : maker.make(parts[i]->kind, wanted, seed, nullptr, [&] { progress.advance(); })) {
      if (std::ssize(levels) < wanted && std::ranges::count(own, made) == 0)
        levels.push_back(std::move(made));
    }
  });
  return missing;
}

MadeCorpus fromHills(const Game& game, const Recipe& recipe, const MakeSettings& settings) {
  MadeCorpus made{.contents = counted(settings.perClass * std::ssize(recipe.classes), "procedural level")};
  tell("1/3 Making " + made.contents);
  for (const int features : recipe.classes) {
    made.corpus.push_back({{true, features},
                           makeDistinctHills(game, recipe.hills.value_or(HillSettings()), features,
                                             settings.perClass, settings.seed)});
  }
  return made;
}

MadeCorpus fromExample(const GameFolder& folder, const MakeSettings& settings) {
  if (folder.recipe.hills) return fromHills(folder.game, folder.recipe, settings);
  LevelInput example = settings.input;
  example.files = {folder.example()};
  const CorpusMaker maker(folder.game, folder.recipe, levelsOf(example.load(folder.game)),
                          folder.example().string());
  MadeCorpus made;
  for (const int features : folder.recipe.classes) made.corpus.push_back({{true, features}});
  made.contents = text(counted(settings.perClass * std::ssize(made.corpus), "level"),
                       " from the patterns of ", folder.example().string());
  tell("1/3 Making " + made.contents);
  fillFromPatterns(folder.game, maker, made.corpus, settings.perClass, settings.perClass, settings.seed);
  return made;
}

struct LevelsByFile {
  std::vector<std::string> names;
  std::vector<std::vector<Level>> levels;
  std::int64_t count = 0;
};

LevelsByFile readByFile(const Game& game, const LevelInput& input) {
  LevelsByFile read;
  std::int64_t lacking = 0;
  collectSamples(input.files, input.alphabet(game), [&](Sample&& sample, const Origin& origin) {
    if (origin.number == 0) {
      read.names.push_back(nameOf(origin.file));
      read.levels.emplace_back();
    }
    ++read.count;
    lacking += lacksMarks(game, sample.level) ? 1 : 0;
    read.levels.back().push_back(std::move(sample.level));
  });
  if (lacking > 0 && !input.placeMarks) {
    refuse(grouped(lacking), " of ", counted(read.count, "level"), " have ", describeLack(game),
           "; draw them in, or have --place-marks place them");
  }
  return read;
}

void report(const Definition& definition, const LevelsByFile& read, const Segments& segments) {
  const Game& game = definition.game;
  tell(text("1/3 ", counted(read.count, "level"), " gave ", counted(segments.cut, "segment"),
            segments.cut > read.count
                ? ", which overlap; those cut from a longer level have a start and a goal of their own"
                : ""));
  if (const std::string leftOut = describe(game, definition.recipe.classes, segments.leftOut);
      !leftOut.empty())
    tell("    Left out: " + leftOut);
  std::vector<std::string> byClass;
  for (const auto& [kind, levels] : segments.corpus)
    byClass.push_back(
        text(grouped(std::ssize(levels)), " with ", counted(kind.features, game.feature().noun)));
  tell("    Used: " + join(byClass, ", "));
  std::vector<std::string> used;
  std::vector<std::string> unused;
  for (std::size_t file = 0; file < read.names.size(); ++file) {
    if (segments.fromFile[file] == 0)
      unused.push_back(read.names[file]);
    else
      used.push_back(text(read.names[file], " (", grouped(segments.fromFile[file]), ')'));
  }
  if (!used.empty()) tell("    From: " + abridged(used));
  if (!unused.empty()) tell("    None from: " + abridged(unused));
}

MadeCorpus fromLevels(const Definition& definition, const MakeSettings& settings) {
  const Game& game = definition.game;
  const Recipe& recipe = definition.recipe;
  const LevelsByFile read = readByFile(game, settings.input);
  Segments segments = chooseSegments(game, recipe.classes, read.levels, settings.perClass, settings.seed);
  if (segments.examples.empty()) {
    refuse("no part of these levels is a playable, well-formed level of ", game.title, ". Of ",
           counted(segments.cut, "segment"), ": ", describe(game, recipe.classes, segments.leftOut));
  }
  report(definition, read, segments);

  const int fewest = std::min(kFewestOfAClass, settings.perClass);
  std::vector<int> sizes;
  std::int64_t own = 0;
  for (const CorpusPart& part : segments.corpus)
    own += sizes.emplace_back(static_cast<int>(part.levels.size()));
  MadeCorpus made{std::move(segments.corpus), counted(own, "segment") + " of your levels"};
  const auto [smallest, largest] = std::ranges::minmax(sizes);
  if (smallest >= fewest) return made;

  // Where some class has enough of the user's own, made levels are not to swamp those.
  const int wanted = largest >= fewest ? largest : settings.perClass;
  tell(text("    A class with fewer than ", fewest, " is too small to learn from, so it is filled up to ",
            grouped(wanted), " with synthetic levels made from the segments' patterns"));
  const CorpusMaker maker(game, recipe, segments.examples, "the segments");
  const std::int64_t added = fillFromPatterns(game, maker, made.corpus, fewest, wanted, settings.seed);
  made.contents += text(" and ", counted(added, "synthetic level"));
  return made;
}

}  // namespace

MadeCorpus makeCorpusFor(const GameFolder& folder, const MakeSettings& settings) {
  return settings.input.files.empty() ? fromExample(folder, settings) : fromLevels(folder, settings);
}

}  // namespace tw
