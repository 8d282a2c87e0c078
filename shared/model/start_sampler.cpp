#include "shared/model/gan_sampler.hpp"
#include "shared/model/lstm_sampler.hpp"
#include "shared/model/text_sampler.hpp"

namespace tw {

std::unique_ptr<Sampler> startSampler(const Model& model, const Request& request, std::int64_t first,
                                      int count) {
  checkRequest(model, request);
  const Output output = model.card.output();
  const auto start = output == Output::kLevel ? startGanSampler
                     : output == Output::kRow ? startTextSampler
                                              : startLstmSampler;
  return start(model, request, first, count);
}

}  // namespace tw
