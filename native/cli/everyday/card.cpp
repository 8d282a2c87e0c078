#include "native/cli/everyday/commands.hpp"
#include "native/io/library.hpp"

namespace tw {
namespace {

class ShowCard : public Command {
  Path model_;

 public:
  Usage usage() override {
    return {"card",
            "Print how a model was trained and how it scored, as JSON",
            "tilewright card assets/models/mario/lstm.onnx",
            {{"model", &model_, "An ONNX file written by `tilewright train`", true}}};
  }

  void run() override { print(cardText(ModelFile(model_).model) + "\n"); }
};

}  // namespace

std::shared_ptr<Command> cardCommand() { return std::make_shared<ShowCard>(); }

}  // namespace tw
