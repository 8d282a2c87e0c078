// Small drawings. Each differs in shape as well as in colour.
#pragma once

#include "shared/judge/rates.hpp"
#include "web/widgets/theme.hpp"

namespace tw::ui {

/// A tick in a disc, or a cross in a square.
void drawVerdict(ImVec2 centre, bool good);
void drawStar(ImVec2 centre, bool filled);
/// A bar from 0 to 100% with a whisker for the interval, and a dot for each of `points`.
void rateBar(const Rate& rate, std::span<const double> points = {});

}  // namespace tw::ui
