#include "native/cli/training/make_corpus.hpp"

#include <algorithm>
#include <numeric>

#include "native/io/parallel.hpp"
#include "native/io/progress.hpp"
#include "shared/corpus/hills.hpp"
#include "shared/corpus/searched_corpus.hpp"
#include "shared/import/marks.hpp"
#include "shared/import/segments.hpp"

namespace tw {
namespace {

/// A network learns fewer levels than this by heart.
constexpr int kFewestToLearnFrom = 50;
/// One segment in so many is held out, if that leaves enough on both sides.
constexpr int kHeldOutEvery = 5;
constexpr int kFewestHeldOut = 2;

/// Fills each part up to `wanted` levels, and returns how many that took.
/// Playable levels only: the planner finds its own negatives.
std::int64_t fillFromPatterns(const Game& game, const CorpusMaker& maker, Corpus& corpus, int wanted,
                              std::uint32_t seed) {
  std::vector<CorpusPart*> parts;
  std::int64_t missing = 0;
  for (CorpusPart& part : corpus) {
    if (std::ssize(part.levels) >= wanted) continue;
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
  if (folder.recipe.classes.empty()) {
    const bool keepsLook = folder.recipe.search && folder.recipe.search->examples;
    MadeCorpus made{.contents = text(counted(settings.perClass, "level"),
                                     keepsLook ? " by search, in the look of " + folder.example().string()
                                               : " by search, from the rules alone")};
    tell("1/3 Making " + made.contents);
    made.corpus = corpusOf(folder.game, folder.recipe,
                           searchForCorpus(folder, folder.example(), settings.perClass, settings.seed));
    return made;
  }
  LevelInput example = settings.input;
  example.files = {folder.example()};
  const CorpusMaker maker(folder.game, folder.recipe, levelsOf(example.load(folder.game)),
                          folder.example().string());
  MadeCorpus made;
  for (const int features : folder.recipe.classes) made.corpus.push_back({{true, features}});
  made.contents = text(counted(settings.perClass * std::ssize(made.corpus), "level"),
                       " from the patterns of ", folder.example().string());
  tell("1/3 Making " + made.contents);
  fillFromPatterns(folder.game, maker, made.corpus, settings.perClass, settings.seed);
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
        kind.features == CorpusClass::kAnyCount
            ? counted(std::ssize(levels), "segment")
            : text(grouped(std::ssize(levels)), " with ", counted(kind.features, game.feature().noun)));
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

/// Whole levels are held out, before they are cut, since segments of one level overlap.
std::vector<Level> holdOut(const Definition& definition, LevelsByFile& read, std::uint32_t seed) {
  if (read.count < std::int64_t{kHeldOutEvery} * kFewestHeldOut) return {};
  std::vector<int> turns(read.count);
  std::iota(turns.begin(), turns.end(), 0);
  Random(seed).shuffle(turns);
  auto turn = turns.begin();
  LevelsByFile rest{read.names};
  std::vector<Level> out;
  for (const std::vector<Level>& file : read.levels) {
    std::vector<Level>& kept = rest.levels.emplace_back();
    for (const Level& level : file) (*turn++ % kHeldOutEvery == 0 ? out : kept).push_back(level);
    rest.count += std::ssize(kept);
  }
  std::vector<Level> segments = levelsOf(
      chooseSegments(definition.game, definition.recipe.classes, {&out, 1}, kPerClassRange.last, seed).corpus,
      true);
  if (std::ssize(segments) < kFewestHeldOut) return {};
  tell(text("Holding out ", grouped(std::ssize(out)), " of ", counted(read.count, "level"), ", which give ",
            counted(std::ssize(segments), "playable segment"), " to score against"));
  read = std::move(rest);
  return segments;
}

std::int64_t addSynthetic(const Definition& definition, std::span<const Level> examples,
                          const MakeSettings& settings, Corpus& corpus) {
  const Game& game = definition.game;
  if (!definition.recipe.classes.empty())
    return fillFromPatterns(game, CorpusMaker(game, definition.recipe, examples, "the segments"), corpus,
                            settings.perClass, settings.seed);
  SearchSettings search = definition.recipe.search.value_or(SearchSettings());
  search.examples = true;
  std::vector<Level>& levels = corpus.front().levels;
  const int missing = settings.perClass - static_cast<int>(levels.size());
  Progress progress(game.name + " corpus", missing);
  std::ranges::move(searchForCorpus(game, LevelSearch(game, search, levels, "the segments"), missing,
                                    settings.seed, inParallel, [&] { progress.advance(); }),
                    std::back_inserter(levels));
  return missing;
}

/// A puzzle cannot be cut into parts.
void checkWhole(const Game& game, const LevelsByFile& read) {
  if (!game.win.cover) return;
  for (std::size_t file = 0; file < read.levels.size(); ++file) {
    for (const Level& level : read.levels[file]) {
      if (level.rows <= game.rows && level.columns <= game.columns) continue;
      refuse(read.names[file], ": has a level of ", level.rows, " x ", level.columns,
             ", and a puzzle cannot be cut to ", game.rows, " x ", game.columns,
             R"(; set "rows" and "columns" in game.json to the size of the levels)");
    }
  }
}

MadeCorpus fromLevels(const Definition& definition, const MakeSettings& settings) {
  const Game& game = definition.game;
  const Recipe& recipe = definition.recipe;
  LevelsByFile read = readByFile(game, settings.input);
  checkWhole(game, read);
  std::vector<Level> heldOut = holdOut(definition, read, settings.seed);
  Segments segments = chooseSegments(game, recipe.classes, read.levels, settings.perClass, settings.seed);
  const auto own = std::ssize(levelsOf(segments.corpus, true));
  if (segments.examples.empty() || (own == 0 && (!settings.synthetic || recipe.classes.empty()))) {
    refuse("no part of these levels is a playable, well-formed level of ", game.title, ". Of ",
           counted(segments.cut, "segment"), ": ", describe(game, recipe.classes, segments.leftOut),
           segments.examples.empty() || recipe.classes.empty()
               ? ""
               : "; --synthetic makes levels from their patterns");
  }
  report(definition, read, segments);
  if (game.allowsMirroring()) tell("    Each is also learned from mirrored, which the rules allow");
  MadeCorpus made{std::move(segments.corpus), counted(own, "segment") + " of your levels",
                  std::move(heldOut)};
  if (settings.synthetic) {
    made.contents += text(" and ", counted(addSynthetic(definition, segments.examples, settings, made.corpus),
                                           "synthetic level"));
  } else if (own < kFewestToLearnFrom) {
    tell("    So few may be learned by heart; --synthetic adds levels that are made in their look");
  }
  return made;
}

}  // namespace

MadeCorpus makeCorpusFor(const GameFolder& folder, const MakeSettings& settings) {
  return settings.input.files.empty() ? fromExample(folder, settings) : fromLevels(folder, settings);
}

}  // namespace tw
