// An agent's network: two convolutions and a dense layer, under a head for actions and one for value.
#pragma once

#include "native/train/network.hpp"

namespace tw {

/// What both heads see of a camera picture.
Value perceive(Network& network, const Value& camera);
Value actionLogits(Network& network, const Value& percept);
/// The reward still to come. Only training needs it.
torch::Tensor expectedReturn(Network& network, const Value& percept);

}  // namespace tw
