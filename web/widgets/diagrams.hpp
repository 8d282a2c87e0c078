#pragma once

#include "shared/study/results.hpp"
#include "web/widgets/theme.hpp"

namespace tw::ui {

/// Figure 1 of Bazzaz & Cooper: the levels that a GAN was fed, among the playable and the correct ones.
void dataDiagram(const Card& card, float width);

/// Playable and usable shares over the steps of training, with a line at one stage.
void learningCurve(std::span<const Stage> stages, std::size_t chosen);

}  // namespace tw::ui
