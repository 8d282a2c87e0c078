#include "native/cli/everyday/commands.hpp"
#include "native/cli/training/commands.hpp"

int main(int argc, char** argv) {
  using namespace tw;
  const Commands commands{checkCommand(),  rulesCommand(),  corpusCommand(), sampleCommand(), scoreCommand(),
                          renderCommand(), exportCommand(), repairCommand(), linkCommand(),   cardCommand(),
                          agentCommand(),  newCommand(),    siteCommand(),   serveCommand()};
  const std::array elsewhere{makeHeading(), trainHeading(), experimentHeading()};
  return runCommandLine(std::span(argv, argc), commands, elsewhere);
}
