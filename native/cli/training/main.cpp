#include "native/cli/training/commands.hpp"

int main(int argc, char** argv) {
  return tw::runCommandLine(std::span(argv, argc),
                            {tw::makeCommand(), tw::trainCommand(), tw::experimentCommand()}, {});
}
