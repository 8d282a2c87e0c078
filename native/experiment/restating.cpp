#include "native/experiment/restating.hpp"

#include <algorithm>

#include "native/io/library.hpp"
#include "native/io/progress.hpp"
#include "shared/study/rescoring.hpp"

namespace tw {

void rescoreBuiltInGames(Results& results) {
  std::map<std::string, std::vector<Run*>> olderByGame;
  Rate renewed;
  for (Arm& arm : results.arms) {
    for (Run& run : arm.runs) {
      if (!hasOlderScores(run)) continue;
      olderByGame[arm.game].push_back(&run);
      ++renewed.count;
    }
  }
  if (renewed.count == 0) return;
  for (const std::string& name : builtInGames()) {
    const Path home = assetsFolder() / "games" / name;
    if (!olderByGame.contains(name) || !std::filesystem::exists(home / "corpus.lvl.gz")) continue;
    const GameFolder folder(home);
    const Reference corpus = folder.referenceOf(folder.playableCorpus({}));
    Progress progress("scoring the runs of " + name, std::ssize(olderByGame[name]));
    for (Run* run : olderByGame[name]) {
      renewed.hits += rescore(*run, corpus) ? 1 : 0;
      progress.advance();
    }
  }
  tell(text("Scored ", grouped(renewed.hits), " of ", counted(renewed.count, "older run"), " again.",
            renewed.hits == renewed.count ? ""
                                          : " The others keep their older figures: the file lacks some of "
                                            "their levels, or their corpus is not a built-in one."));
}

}  // namespace tw
