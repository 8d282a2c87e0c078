// Sampling over an abstract runtime. A Sampler hands out network calls and reads their answers, so
// one piece of code serves LibTorch, native ONNX Runtime and the browser's asynchronous one.
#pragma once

#include <cmath>
#include <memory>

#include "shared/model/model.hpp"

namespace tw {

constexpr int kMaxRequestColumns = 1000;
constexpr float kMaxTemperature = 3;

constexpr std::string_view kRandomRequests = "random";

struct Request {
  std::uint32_t seed = 0;
  std::optional<int> features;  // without it, an LSTM is asked for each class in turn
  float temperature = 1;
  int columns = 0;            // 0 is the game's own width
  std::optional<Level> keep;  // Game::undecided where the model is to fill in
  std::vector<float> latent;  // a GAN's noise, to use instead of the seed's
  bool raw = false;
  bool anyCount = false;  // with `keep` and no `features`: a level need not have any one count
  int rows = 0;           // 0 is the game's own height
  /// Targets, as in "path=40,jumps=2..4". Several requests, parted by semicolons, take turns. With
  /// kRandomRequests each sample has its own.
  std::string asks;
  /// As in "difficulty=0.1,0.5,0.2": the values that a measure is to pass through along a level.
  std::string curve;

  /// For levels of the usual kind, with the same luck.
  Request plain() const { return {.seed = seed, .temperature = temperature}; }
  bool operator==(const Request&) const = default;
};

/// Refuses a request that this model cannot take.
void checkRequest(const Model& model, const Request& request);
/// The width of the levels that a request makes.
int columnsOf(const Game& game, const Request& request);
int rowsOf(const Game& game, const Request& request);
/// Whether levels are too unlike the training levels to get right in one pass, so that flawed columns
/// are redrawn as the level grows.
bool redrawsFlaws(const Game& game, const Request& request);

struct Tensor {
  Port port;
  std::vector<float> values;

  std::span<float> row(std::size_t lane) { return std::span(values).subspan(lane * port.width, port.width); }
};

struct Call {
  int batch = 0;
  std::vector<Tensor> inputs;
  std::vector<Tensor> outputs;  // for the runtime to fill in

  Call(const Model& model, int lanes);
  void resize(int lanes);
};

/// Work that takes a network's answers to go on.
class InferenceTask {
 public:
  virtual ~InferenceTask() = default;
  /// Reads the outputs of the call before and returns the next one, or null when the work is done.
  virtual Call* next() = 0;
  /// What the work came to, as text that can be sent from a Worker.
  virtual std::string answer() const = 0;
};

class Sampler : public InferenceTask {
 public:
  virtual std::vector<Sample> samples() const = 0;
  /// That it took to make them: those of search, and those that told a planner about its puzzles so far.
  virtual std::int64_t judgeCalls() const { return 0; }
  std::string answer() const override;
};

/// Samples number `first` to `first + count - 1` of a request. A sample depends on its number and the
/// request alone, never on its batch.
std::unique_ptr<Sampler> startSampler(const Model& model, const Request& request, std::int64_t first,
                                      int count);

/// Runs a sampler to its end on a runtime that answers at once.
std::vector<Sample> generate(const Model& model, const Request& request, std::int64_t first, int count,
                             const std::function<void(Call&)>& run);

/// A batch that keeps the runtime busy and its working memory small.
int batchSize(const Model& model, const Request& request);

/// Picks from a request's samples, in order, those that the user gets: all if raw, else the usable ones.
class RejectionFilter {
 public:
  RejectionFilter(const Model& model, const Request& request);

  /// Whether the next sample is kept. Refuses to go on when none has been for a long time, and then names
  /// the nearest to its targets.
  bool keeps(const Sample& sample, const Assessment& assessment);

 private:
  const Game* game_;
  bool raw_;
  int patience_;
  Rates sinceKept_;
  double leastMiss_ = HUGE_VAL;
  Measurements nearest_;
};

}  // namespace tw
