// Small drawings. Each differs in shape as well as in colour.
#pragma once

#include "shared/score/rates.hpp"
#include "web/widgets/theme.hpp"

namespace tw::ui {

/// A tick in a disc, or a cross in a square.
void drawVerdict(ImVec2 centre, bool good);
void drawStar(ImVec2 centre, bool filled);
/// A bar from 0 to 100% with a whisker for the interval.
void rateBar(double share, Interval interval);
/// A cross, for removing.
void drawCross(ImVec2 centre);

}  // namespace tw::ui
