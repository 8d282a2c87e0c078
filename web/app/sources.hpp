// Where a gallery's or a comparison's levels come from.
#pragma once

#include <list>

#include "web/app/sample_cache.hpp"

namespace tw {

class App;

constexpr std::string_view kCorpus = "corpus";
constexpr std::string_view kStarred = "starred";
constexpr std::string_view kEdited = "edited";

struct SourceChoice {
  std::string name;  // as in AppState::source
  std::string label;
};

/// A retired model is among them only if it is `current`.
std::vector<SourceChoice> sourcesOf(const GameEntry& entry, std::string_view current = {});
std::string sourceLabel(const GameEntry& entry, std::string_view source);
/// The source of a link that names none.
std::string defaultSource(const GameEntry& entry);
/// Adds its hash to a model's name, so that a link still shows the same after a better one ships.
std::string pinned(const GameEntry& entry, const std::string& source);
/// Someone's own levels are all wanted, and the papers' recipes make few that are usable.
Show usualShow(const GameEntry& entry, std::string_view source);

/// The samples that were asked for lately, so that going back to them costs nothing.
class RecentSamples {
 public:
  /// `make` may give null, which is not remembered.
  std::shared_ptr<SampleCache> get(const std::string& key, const Request& request,
                                   const std::function<std::shared_ptr<SampleCache>()>& make);
  void update();
  bool behind() const;
  void clear() { entries_.clear(); }

 private:
  struct Entry {
    std::string key;
    Request request;
    std::shared_ptr<SampleCache> cache;
  };

  std::list<Entry> entries_;  // the most recently used first
};

/// These give null, and set `wait`, if the levels are missing or on their way. Of a request, a list of levels
/// heeds only the feature count: the corpus gives its levels of that count, and others are judged by it.
std::shared_ptr<SampleCache> samplesOf(App& app, const GameEntry& entry, const std::string& source,
                                       Request request, Wait& wait);
std::shared_ptr<SampleCache> samplesOfPacked(App& app, const GameEntry& entry,
                                             const std::string& packedLevels, Wait& wait);
/// Declares that a screen measures against the game's corpus, without loading it yet.
void useCorpus(App& app, const GameEntry& entry);
/// Null, with no error, for a game that has none.
std::shared_ptr<const LoadedCorpus> corpusOf(App& app, const GameEntry& entry, Wait& wait);

}  // namespace tw
