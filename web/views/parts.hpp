// Pieces that several views share.
#pragma once

#include "web/app/sharing.hpp"
#include "web/widgets/controls.hpp"

namespace tw {

/// Progress, or an error with a button to try again.
void showWait(const Wait& wait);

void gameControl(App& app);
void seedControl(Request& request);
void featuresControl(const Game& game, Request& request, int columns, std::string_view unset);
void temperatureControl(Request& request);
/// A menu of measures; with `none`, also of no measure.
bool measureControl(std::string_view name, std::optional<Measure>& measure, std::string_view none = {});
std::optional<Export> exportMenu(ui::Row& row, std::string_view label);

/// A named rate with its count, its interval and a bar.
void showRate(std::string_view name, const Rate& rate);

/// Says so if the draws are a model's that learned from other levels than it is measured against.
void noteOtherCorpus(App& app, GameEntry& entry, const Draws& draws);

/// Rounds to what a link keeps, so that the link reproduces the screen.
float toHundredths(float value);

}  // namespace tw
