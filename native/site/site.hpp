// A site of one's own is the site that comes with the program, with files added to its catalog.
#pragma once

#include "native/io/library.hpp"

namespace tw {

/// The site that comes with the program. Refuses if it has not been built.
Path ownSite();
bool isSite(const Path& folder);
/// Refuses a folder that holds anything but the files that its site lists, unchanged, since writing one
/// replaces it whole.
void checkSiteTarget(const Path& folder);

/// A file that opens as if each visitor had dropped it on the page.
struct Addition {
  std::string name;
  std::string bytes;
};

std::vector<Game> gamesOnEverySite();
/// Refuses a game with damaged art, or with the name of one that every site has.
void checkPublishable(const GameFolder& folder);
/// A game's rules, art and corpus, in the order in which the page needs them.
std::vector<Addition> additionsOf(const GameFolder& folder);
/// Every game, model, lesson, results file and .lvl file under a folder. Refuses one that is damaged.
std::vector<Addition> additionsUnder(const Path& folder);

/// The front page shows the first model added, if there is one.
void writeSite(const Path& folder, std::span<const Addition> additions);

}  // namespace tw
