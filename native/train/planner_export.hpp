#pragma once

#include "shared/training/planner_network.hpp"

namespace tw {

/// The network as an ONNX file, with the card and the game.
std::string exportPlanner(const PlannerNetwork& network, const Model& model, std::string_view gameDocument);

}  // namespace tw
