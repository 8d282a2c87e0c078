// Choices to learn from: what the network was told, and what it should answer or did.
#pragma once

#include "shared/base/parallel.hpp"
#include "shared/base/random.hpp"
#include "shared/model/model.hpp"
#include "shared/planner/sight.hpp"

namespace tw {

class Choices {
 public:
  struct Answered {
    Question question;
    int option = 0;
  };

  void add(const Draft& draft, int option);
  void answerLast(int option) { answers_.back().option = option; }
  void add(const Choices& more);
  std::size_t size() const { return answers_.size(); }
  const Answered& operator[](std::size_t index) const { return answers_[index]; }
  std::span<const Fact> factsOf(std::size_t index) const {
    return std::span(facts_).subspan(index * width_, width_);
  }

 private:
  std::vector<Answered> answers_;
  std::vector<Fact> facts_;
  std::size_t width_ = 0;
};

/// The choices that would have made a corpus's levels.
struct Demonstrations {
  /// Those of the plan, which are fewer and harder, and those of the tiles.
  std::array<Choices, 2> byStage;
  std::size_t levels = 0;

  std::size_t size() const { return byStage[0].size() + byStage[1].size(); }
};

/// Takes the levels in a random order, with their mirror images where the rules allow, until there are `most`
/// choices. Some are also shown as a level to be filled in, or to be continued.
Demonstrations demonstrate(const Planner& planner, std::span<const Level> levels, std::size_t most,
                           std::uint32_t seed, const Parallel& parallel);

/// Fills in what an untrained planner's card takes from its corpus: the values of its targets, its windows,
/// and its ports.
void describeCorpus(Model& model, std::span<const Level> levels);

}  // namespace tw
