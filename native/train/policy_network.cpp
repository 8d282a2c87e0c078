#include "native/train/policy_network.hpp"

#include "shared/sim/camera.hpp"
#include "shared/sim/episode.hpp"

namespace tw {

Value perceive(Network& net, const Value& camera) {
  const auto layer = [&](const std::string& name, const Value& x, int channels, int stride, float deviation) {
    const Value sums = net.convolve(name, x, channels, stride, 1, deviation);
    return net.relu(net.add(sums, net.weight(name + ".bias", {channels, 1, 1}, 0.1F)));
  };
  // The first filters are as large as a tile.
  Value x = layer("tiles", net.reshape(camera, {-1, 1, kCameraHeight, kCameraWidth}), 8, Camera::kTilePixels,
                  0.35F);
  x = layer("shapes", x, 16, 2, 0.12F);
  return net.relu(net.linear("percept", net.reshape(x, {-1, x.tensor[0].numel()}), 64));
}

Value actionLogits(Network& net, const Value& percept) {
  return net.linear("actions", percept, kActions, {}, 0.01F);
}

torch::Tensor expectedReturn(Network& net, const Value& percept) {
  return net.linear("value", percept, 1, {}, 0.01F).tensor.squeeze(1);
}

}  // namespace tw
