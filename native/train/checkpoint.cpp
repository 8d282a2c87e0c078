#include "native/train/checkpoint.hpp"

#include <torch/serialize/archive.h>
#include <torch/utils.h>

#include <sstream>

#include "shared/base/bytes.hpp"

namespace tw {
namespace {

constexpr std::size_t kMaxCheckpointBytes = 1 << 30;
constexpr std::size_t kHashLength = 8;

}  // namespace

void saveCheckpoint(const Path& file, std::string_view settings, const TrainingState& done,
                    const Trainer::State& state) {
  torch::serialize::OutputArchive archive;
  archive.write("settings", c10::IValue(std::string(settings)));
  archive.write("steps", c10::IValue(done.steps));
  archive.write("coreSeconds", c10::IValue(done.coreSeconds));
  archive.write("stages", c10::IValue(done.stages));
  for (std::size_t i = 0; i < state.networks.size(); ++i) {
    torch::serialize::OutputArchive weights;
    torch::serialize::OutputArchive moments;
    int number = 0;
    for (const auto& [name, tensor] : state.networks[i]->tensors())
      weights.write(text(number++), tensor.detach(), true);
    state.optimisers[i]->save(moments);
    archive.write(text("network", i), weights);
    archive.write(text("optimiser", i), moments);
  }
  for (std::size_t i = 0; i < state.buffers.size(); ++i)
    archive.write(text("buffer", i), matrixOver(state.buffers[i], 1), true);
  std::ostringstream bytes;
  archive.save_to(bytes);
  writeFile(file, text(contentHash(bytes.view()), bytes.view()));
}

TrainingState loadCheckpoint(const Path& file, std::string_view settings, const Trainer::State& state) {
  const std::string content = readFile(file, kMaxCheckpointBytes);
  const std::string_view bytes = std::string_view(content).substr(std::min(kHashLength, content.size()));
  if (!content.starts_with(contentHash(bytes))) {
    refuse(file.string(), ": the checkpoint is cut off or damaged; delete it to train from the start");
  }
  torch::serialize::InputArchive archive;
  archive.load_from(bytes.data(), bytes.size(),
                    state.networks.empty() ? torch::Device(torch::kCPU) : state.networks.front()->device());
  const auto read = [&](const char* key) {
    c10::IValue value;
    archive.read(key, value);
    return value;
  };
  if (const std::string saved = read("settings").toStringRef(); saved != settings) {
    refuse(file.string(), ": is the checkpoint of another run (", saved,
           "); repeat that run's command to resume it, or delete the checkpoint");
  }
  const torch::NoGradGuard noGradients;
  for (std::size_t i = 0; i < state.networks.size(); ++i) {
    torch::serialize::InputArchive weights;
    torch::serialize::InputArchive moments;
    archive.read(text("network", i), weights);
    archive.read(text("optimiser", i), moments);
    int number = 0;
    for (const auto& [name, tensor] : state.networks[i]->tensors()) {
      torch::Tensor saved;
      weights.read(text(number++), saved, true);
      tensor.copy_(saved);
    }
    state.optimisers[i]->load(moments);
  }
  for (std::size_t i = 0; i < state.buffers.size(); ++i) {
    torch::Tensor saved;
    archive.read(text("buffer", i), saved, true);
    matrixOver(state.buffers[i], 1).copy_(saved);
  }
  return {static_cast<int>(read("steps").toInt()), read("coreSeconds").toDouble(),
          read("stages").toStringRef()};
}

}  // namespace tw
