#include "native/cli/everyday/commands.hpp"
#include "native/io/library.hpp"

namespace tw {
namespace {

class ShowCard : public Command {
  Path model_;
  bool json_ = false;  // a card is JSON either way

 public:
  Usage usage() override {
    return {"card",
            "Print how a model was trained and how it scored, as JSON",
            "tilewright card mario/lstm",
            {modelOption(model_), jsonOption(json_)}};
  }

  void run() override { print(cardText(ModelFile(model_).model) + "\n"); }
};

}  // namespace

std::shared_ptr<Command> cardCommand() { return std::make_shared<ShowCard>(); }

}  // namespace tw
