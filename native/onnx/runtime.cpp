#include "native/onnx/runtime.hpp"

#include <onnxruntime/core/session/onnxruntime_cxx_api.h>

#include <algorithm>

#include "native/io/parallel.hpp"

namespace tw {

struct Generator::Session {
  Ort::Env environment{ORT_LOGGING_LEVEL_FATAL};
  Ort::MemoryInfo memory = Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeDefault);
  Ort::Session session{nullptr};
};

Generator::Generator(ModelFile file) : file_(std::move(file)), session_(std::make_unique<Session>()) {
  if (model().card.output() == Output::kNothing) return;
  // The networks are too small to split one call between threads; whole batches are split instead.
  Ort::SessionOptions options;
  options.SetIntraOpNumThreads(1);
  session_->environment.DisableTelemetryEvents();
  try {
    session_->session = Ort::Session(session_->environment, file_.bytes.data(), file_.bytes.size(), options);
  } catch (const Ort::Exception& error) {
    refuse(file_.name, ": ONNX Runtime cannot load it: ", error.what());
  }
}

Generator::~Generator() = default;

void Generator::run(Call& call) const {
  struct Bound {
    std::vector<const char*> names;
    std::vector<Ort::Value> values;
  };
  const auto bind = [&](std::vector<Tensor>& tensors) {
    Bound bound;
    for (auto& [port, values] : tensors) {
      const std::array<std::int64_t, 2> shape{call.batch, port.width};
      bound.names.push_back(port.name.c_str());
      bound.values.push_back(Ort::Value::CreateTensor(session_->memory, values.data(), values.size(),
                                                      shape.data(), shape.size()));
    }
    return bound;
  };
  const Bound in = bind(call.inputs);
  Bound out = bind(call.outputs);
  try {
    session_->session.Run(Ort::RunOptions(), in.names.data(), in.values.data(), in.names.size(),
                          out.names.data(), out.values.data(), out.names.size());
  } catch (const Ort::Exception& error) {
    refuse(file_.name, ": its network does not match its card: ", error.what());
  }
}

std::vector<Sample> Generator::generate(const Request& request, std::int64_t first, int count) const {
  // Small jobs are split too, so that no core is idle.
  const int batch = std::clamp((count + coreCount() - 1) / coreCount(), 1, batchSize(model(), request));
  std::vector<Sample> samples(count);
  inParallel((count + batch - 1) / batch, [&](int number) {
    const int offset = number * batch;
    const auto sampler = startSampler(model(), request, first + offset, std::min(batch, count - offset));
    while (Call* call = sampler->next()) run(*call);
    std::ranges::move(sampler->samples(), samples.begin() + offset);
    judgeCalls_ += sampler->judgeCalls();
  });
  return samples;
}

std::vector<Recording> Generator::play(std::span<const Level> levels, std::uint32_t seed) const {
  constexpr int kBatch = 32;
  const int count = static_cast<int>(levels.size());
  std::vector<Recording> recordings(count);
  inParallel((count + kBatch - 1) / kBatch, [&](int number) {
    const int first = number * kBatch;
    Rollout playing(model(), levels.subspan(first, std::min(kBatch, count - first)), seed, first);
    while (Call* call = playing.next()) run(*call);
    std::ranges::copy(playing.recordings(), recordings.begin() + first);
  });
  return recordings;
}

}  // namespace tw
