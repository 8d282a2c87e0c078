#pragma once

#include <mutex>

#include "native/experiment/description.hpp"
#include "native/train/training.hpp"

namespace tw {

/// What the jobs of one game share. Each part is made when a job first needs it, and kept on disk for the
/// others. Any thread may ask.
class ExperimentData {
 public:
  ExperimentData(const Experiment& experiment, const std::string& game, const Path& work);

  const GameFolder& folder() const { return folder_; }
  /// Named after all that it depends on, so that the work of another program, or on an edited game or
  /// model, is never reused.
  const Path& work() const { return work_; }
  int testCount() const { return static_cast<int>(experiment_.tests.size()); }

  /// A hash of the shares and the models. Refuses a model that cannot draw this game.
  std::string identify(const Mix& mix);

  const Corpus& corpus();
  /// Without any level of the tests.
  std::vector<LevelSource> practice(const Mix& mix);
  /// For each of the experiment's tests, levels that are not in the corpus.
  const std::vector<std::vector<Level>>& tests();

 private:
  struct SourceModel {
    ModelFile file;
    std::string hash;
  };

  const SourceModel& model(const std::string& source);
  Corpus corpusOf(int perClass, std::uint32_t seed) const;
  std::vector<Level> levelsFrom(const std::string& source, int perClass, std::uint32_t seed);
  const std::vector<Level>& pool(const std::string& source);

  const Experiment& experiment_;
  GameFolder folder_;
  Path work_;
  std::recursive_mutex mutex_;
  Corpus corpus_;
  std::map<std::string, SourceModel> models_;
  std::map<std::string, std::vector<Level>> pools_;
  std::vector<std::vector<Level>> tests_;
};

}  // namespace tw
