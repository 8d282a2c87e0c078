#pragma once

#include "native/cli/command.hpp"

namespace tw {

// `tilewright` lists these in its help without loading LibTorch.
inline Command::Usage makeHeading() {
  return {"make", "Take a game from its example to a trained model and a site"};
}
inline Command::Usage trainHeading() {
  return {"train", "Train a generator on a corpus and write it as ONNX"};
}
inline Command::Usage experimentHeading() { return {"experiment", "Train and compare many generators"}; }

std::shared_ptr<Command> makeCommand();
std::shared_ptr<Command> trainCommand();
std::shared_ptr<Command> experimentCommand();

}  // namespace tw
