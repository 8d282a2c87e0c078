// Pieces that several views share.
#pragma once

#include "web/app/app.hpp"
#include "web/widgets/controls.hpp"
#include "web/widgets/record.hpp"

namespace tw {

/// Progress, or an error with a button to try again.
void showWait(const Wait& wait);
/// For screen readers.
void announce(std::string words);

void gameControl(App& app);
/// A number that is not one of those allowed is refused with a notice.
std::optional<std::uint32_t> numberControl(App& app, const std::string& name, std::uint32_t value,
                                           std::uint32_t least, std::uint32_t most, float width);
void seedControl(App& app);
void featuresControl(const Game& game, std::optional<int>& features, std::span<const int> counts);
void temperatureControl(Request& request);
/// A menu of measures; with `none`, also of no measure.
bool measureControl(std::string_view name, std::optional<Measure>& measure, std::string_view none = {});
std::optional<Export> exportMenu(ui::Row& row);

/// A named rate with its count, its interval and a bar.
void showRate(std::string_view name, const Rate& rate);

}  // namespace tw
