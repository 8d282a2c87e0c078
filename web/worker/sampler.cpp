// The shared sampling code, for the Worker's JavaScript to drive ONNX Runtime Web with.
#include <emscripten/bind.h>

#include "shared/model/job.hpp"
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

class Sampler {
 public:
  explicit Sampler(const std::string& onnx)
      : model_(orJavaScriptError([&] { return readModel(onnx, "the model"); })) {}

  void start(const std::string& message) {
    work_ = orJavaScriptError([&] { return startJob(model_, parseJob(message)); });
  }
  /// The batch size of the next call; 0 when the work is done.
  int next() {
    call_ = orJavaScriptError([&] { return work_->next(); });
    return call_ == nullptr ? 0 : call_->batch;
  }
  val inputs() { return viewsOf(call_->inputs); }
  val outputs() { return viewsOf(call_->outputs); }
  std::string finish() {
    std::string answer = orJavaScriptError([&] { return work_->answer(); });
    work_.reset();
    return answer;
  }

 private:
  Model model_;
  std::unique_ptr<Exchange> work_;
  Call* call_ = nullptr;
};

}  // namespace

EMSCRIPTEN_BINDINGS(sampler) {
  emscripten::class_<Sampler>("Sampler")
      .constructor<std::string>()
      .function("start", &Sampler::start)
      .function("next", &Sampler::next)
      .function("inputs", &Sampler::inputs)
      .function("outputs", &Sampler::outputs)
      .function("finish", &Sampler::finish);
}

}  // namespace tw
