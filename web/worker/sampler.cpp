// The shared sampling code, for the Worker's JavaScript to drive ONNX Runtime Web with.
#include <emscripten/bind.h>

#include "shared/judge/targets.hpp"
#include "shared/model/job.hpp"
#include "shared/model/requests.hpp"
#include "web/platform/errors.hpp"

namespace tw {
namespace {

using emscripten::val;

/// Views into this module's memory, good until it next grows.
val viewsOf(std::vector<Tensor>& tensors) {
  val views = val::object();
  for (auto& [port, values] : tensors)
    views.set(port.name, emscripten::typed_memory_view(values.size(), values.data()));
  return views;
}

class Runner {
 public:
  explicit Runner(const std::string& onnx)
      : model_(orJavaScriptError([&] { return readModel(onnx, "the model"); })) {}

  void start(const std::string& message) {
    work_ = orJavaScriptError([&] { return startJob(model_, parseJob(message)); });
  }
  /// The batch size of the next call; 0 when the work is done.
  int next() {
    call_ = orJavaScriptError([&] { return work_->next(); });
    return call_ == nullptr ? 0 : call_->batch;
  }
  std::string card() const { return cardText(model_); }
  std::string extents() const { return toText(model_.game, extentsOf(model_.card)); }
  val inputs() { return viewsOf(call_->inputs); }
  val outputs() { return viewsOf(call_->outputs); }
  std::string finish() {
    std::string answer = orJavaScriptError([&] { return work_->answer(); });
    work_.reset();
    return answer;
  }

 private:
  Model model_;
  std::unique_ptr<InferenceTask> work_;
  Call* call_ = nullptr;
};

}  // namespace

EMSCRIPTEN_BINDINGS(sampler) {
  emscripten::function(
      "searchDocument", +[](const std::string& game, const std::string& examples) {
        return orJavaScriptError([&] {
          const Definition definition = parseDefinition(game, "game.json");
          const auto& search = definition.recipe.search;
          return !search
                     ? ""
                     : searchDocument(
                           game, search->examples
                                     ? toText(readLevels(examples, definition.game.alphabet(), "example.lvl"))
                                     : "");
        });
      });
  emscripten::class_<Runner>("Sampler")
      .constructor<std::string>()
      .function("card", &Runner::card)
      .function("extents", &Runner::extents)
      .function("start", &Runner::start)
      .function("next", &Runner::next)
      .function("inputs", &Runner::inputs)
      .function("outputs", &Runner::outputs)
      .function("finish", &Runner::finish);
}

}  // namespace tw
