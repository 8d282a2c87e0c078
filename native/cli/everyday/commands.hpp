#pragma once

#include "native/cli/command.hpp"

namespace tw {

std::shared_ptr<Command> checkCommand();
std::shared_ptr<Command> rulesCommand();
std::shared_ptr<Command> corpusCommand();
std::shared_ptr<Command> sampleCommand();
std::shared_ptr<Command> scoreCommand();
std::shared_ptr<Command> renderCommand();
std::shared_ptr<Command> repairCommand();
std::shared_ptr<Command> exportCommand();
std::shared_ptr<Command> linkCommand();
std::shared_ptr<Command> cardCommand();
std::shared_ptr<Command> agentCommand();
std::shared_ptr<Command> newCommand();
std::shared_ptr<Command> siteCommand();
std::shared_ptr<Command> serveCommand();

}  // namespace tw
