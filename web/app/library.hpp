// Everything that the page can show: what the site's catalog lists, and what the visitor has opened.
#pragma once

#include <list>
#include <map>

#include "shared/render/art.hpp"
#include "shared/study/lesson.hpp"
#include "shared/study/results.hpp"
#include "web/app/resource.hpp"

namespace tw {

using Samples = std::vector<Sample>;

struct LoadedModel {
  std::string onnx;
  Model model;
};

struct ModelEntry {
  std::string id;
  std::string hash;
  std::string label;
  bool listed = true;  // a model that another has replaced is kept for old links only
  Resource<LoadedModel> file;
  Resource<Samples> firstDraws;  // of the front page's request, so that it need not wait for the runtime

  std::string name() const { return text(id, '.', hash); }
};

struct OpenedLevels {
  std::string name;
  std::string label;
  Samples samples;
};

struct GameEntry {
  Game game;
  Art art;
  Resource<Reference> corpus;
  std::list<ModelEntry> models;
  std::list<ModelEntry> agents;
  std::list<OpenedLevels> opened;
  std::string corpusHash;  // worked out on first use

  /// By "id.hash", or by "id" for the current one.
  ModelEntry* findModel(std::string_view name);
  ModelEntry* findAgent(std::string_view name);
  /// The list for models of this id: generators or agents.
  std::list<ModelEntry>& listFor(std::string_view id) { return id.starts_with("agent-") ? agents : models; }
  /// What counts as well-formed: the corpus's pairs, else a model's, else any. Null while loading.
  const PairRules* pairs(Wait& wait);
  /// Whether measuring a model against `reference`, this game's corpus, is fair.
  bool wasTrainedOn(const Model& model, const Reference& reference);
};

template <typename T>
struct Listed {
  std::string name;
  std::string title;
  std::string summary;
  Resource<T> file;
};

class Library {
 public:
  explicit Library(std::string_view catalog);

  GameEntry* findGame(std::string_view name);

  std::list<GameEntry> games;  // lists, because entries are pointed at while others are added
  std::list<Listed<Results>> results;
  std::list<Listed<Lesson>> lessons;
  /// Files given to `./run site --add`, which open as if the visitor had dropped them.
  std::list<Listed<std::string>> added;
};

/// "LSTM", "Rumi-GAN, tuned, 2 pipes", "Trained on mix, seed 1".
std::string modelLabel(const Game& game, std::string_view id);
std::unique_ptr<Reference> readCorpus(const Game& game, std::string_view gzipped, std::string_view source);

}  // namespace tw
