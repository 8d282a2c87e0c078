// Everything that the page can show: what the site has, with the visitor's work and a link's documents laid
// over it. A copy is cheap, and shares what has been loaded.
#pragma once

#include <map>
#include <set>

#include "shared/import/legend.hpp"
#include "shared/render/art.hpp"
#include "shared/study/lesson.hpp"
#include "shared/study/results.hpp"
#include "web/app/resource.hpp"

namespace tw {

using Samples = std::vector<Sample>;
using SharedDocument = std::shared_ptr<const Document>;

struct LoadedModel {
  std::string onnx;
  Model model;
};

struct LoadedCorpus {
  LoadedCorpus(std::shared_ptr<const Definition> rules, std::string_view gzipped, std::string_view source);

  /// Whether measuring a model against it is fair.
  bool trained(const Model& model) const;

  std::shared_ptr<const Definition> definition;  // which `reference` points to
  Reference reference;

 private:
  mutable std::string hash_;
};

struct ModelEntry {
  Card card;  // which model it is and, with `firstSamples`, its corpus's hash and pairs; and its spreads
  std::string id;
  std::string hash;
  std::string label;
  bool listed = true;  // a model that another has replaced is kept for old links only
  Targets extents;     // of the measures that it can be asked for
  Resource<LoadedModel> file;
  Resource<Samples> firstSamples;  // of the front page's request, so that it need not wait for the runtime

  std::string name() const { return text(id, '.', hash); }
};

template <typename T>
struct Listed {
  std::string name;
  std::string title;
  std::string summary;
  Resource<T> file;
};

template <typename T>
const Listed<T>* findListed(const std::vector<Listed<T>>& all, std::string_view name) {
  for (const Listed<T>& listed : all) {
    if (listed.name == name) return &listed;
  }
  return nullptr;
}

struct GameEntry {
  std::shared_ptr<const Definition> definition;
  std::shared_ptr<const Game> game;  // a part of that
  std::shared_ptr<const Art> art;
  SharedDocument rulesFile;
  SharedDocument artFile;  // null for plain blocks
  Level picture;           // that stands for the game; empty unless it is built in
  Resource<LoadedCorpus> corpus;
  std::vector<ModelEntry> models;
  std::vector<ModelEntry> agents;
  std::vector<Listed<Samples>> levelFiles;

  /// By "id.hash", or by "id" for the current one.
  const ModelEntry* findModel(std::string_view name) const;
  const ModelEntry* findAgent(std::string_view name) const;
  /// What counts as well-formed: the corpus's pairs, else a model's, else any. Nothing while loading.
  std::optional<PairRules> pairs(Wait& wait) const;
  /// The file that those come from, unless it is the site's.
  SharedDocument pairsFile() const;
};

class Library {
 public:
  Library(Host& host, std::string_view catalog);

  const GameEntry* findGame(std::string_view name) const;
  /// Refuses a document that does not fit what is here. Links name a game by its name alone, so a name cannot
  /// come to mean other rules.
  void install(const SharedDocument& document);
  /// Makes room for a link's own rules of that name.
  void forgetGameUnlike(const Document& rules);

  /// Makes all that is installed so far a part of the site, which every visitor has.
  void publish();
  bool isPublished(const SharedDocument& document) const { return published_.contains(document); }
  /// The site's own art, by the name of its game. Other games may borrow it.
  const std::map<std::string, SharedDocument>& publishedArt() const { return publishedArt_; }

  std::vector<GameEntry> games;
  std::vector<Listed<Results>> results;
  std::vector<Listed<Lesson>> lessons;
  std::optional<Legend> legend;  // for level files that no game can read without one
  /// Files given to `tilewright site --add`, until they have been installed.
  std::vector<Listed<std::string>> added;

 private:
  GameEntry& installGame(const SharedDocument& rules, const std::string& source);
  void installModel(const SharedDocument& document);
  void installInto(GameEntry& entry, const SharedDocument& document);

  std::set<SharedDocument> installed_;
  std::set<SharedDocument> published_;
  std::map<std::string, SharedDocument> publishedArt_;
};

}  // namespace tw
