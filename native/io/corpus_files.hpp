// A corpus on disk: a folder with a file for each class.
#pragma once

#include "native/io/files.hpp"
#include "shared/corpus/corpus.hpp"
#include "shared/definition/game_file.hpp"

namespace tw {

/// Reads DIR/playable-K.lvl, and DIR/unplayable-K.lvl too if asked. Refuses a mislabelled level.
Corpus loadCorpus(const Definition& definition, const Path& folder, bool withUnplayable);

/// By the recipe's search, on all cores. The example is read only if that keeps its look.
std::vector<Level> searchForCorpus(const Definition& definition, const Path& example, int count,
                                   std::uint32_t seed);

/// Makes a corpus on all cores and writes it to a folder. A refusal leaves the folder as it was.
/// A game of hills does not read the example.
void makeCorpus(const Definition& definition, const Path& example, int perClass, std::uint32_t seed,
                const Path& folder);

}  // namespace tw
