// The planner's training is in shared/training. This gives it LibTorch and the cores.
#include <thread>

#include "native/io/parallel.hpp"
#include "native/train/planner_export.hpp"
#include "native/train/torch_backend.hpp"
#include "native/train/trainer.hpp"
#include "shared/training/planner_training.hpp"

namespace tw {
namespace {

class PlannerTrainer : public Trainer {
 public:
  PlannerTrainer(const Model& model, const Reference& corpus)
      : training_(model, corpus, makeTorchBackend,
                  [this](int count, const std::function<void(int)>& job) { share(count, job); }) {}

  State state() override { return {.buffers = training_.state()}; }
  std::string step(int number, Random& random) override { return training_.step(number, random); }
  void run(const Model& /*model*/, Call& call) override { training_.run(call); }
  std::string toOnnx(const Model& model, std::string_view gameDocument) override {
    return exportPlanner(training_.network(), model, gameDocument);
  }
  double helperSeconds() const override { return helperSeconds_; }

 private:
  void share(int count, const std::function<void(int)>& job) {
    inParallel(count, [&, caller = std::this_thread::get_id()](int number) {
      const double began = threadSeconds();
      job(number);
      if (std::this_thread::get_id() != caller) helperSeconds_ += threadSeconds() - began;
    });
  }

  std::atomic<double> helperSeconds_ = 0;
  PlannerTraining training_;
};

}  // namespace

std::unique_ptr<Trainer> makePlannerTrainer(const Model& model, const Reference& corpus) {
  return std::make_unique<PlannerTrainer>(model, corpus);
}

}  // namespace tw
