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

/// The game's picture and title, which open the picker.
void gameControl(App& app, const GameEntry& entry);
/// As large as fills the area, and cut to it.
void drawGamePicture(const GameEntry& entry, ImVec2 corner, ImVec2 size);
void sourceControl(App& app, const GameEntry& entry);
void showRules(const Game& game);
/// A number that is not one of those allowed is refused with a notice.
std::optional<std::uint32_t> numberControl(App& app, const std::string& name, std::uint32_t value,
                                           std::uint32_t least, std::uint32_t most, float width);
void seedControl(App& app);
void featuresControl(const Game& game, std::optional<int>& features, std::span<const int> counts);
void temperatureControl(Request& request);
/// A menu of measures; with `none`, also of no measure.
bool measureControl(const Game& game, std::string_view name, std::string& measure,
                    std::string_view none = {});
std::optional<Export> exportMenu(ui::Row& row);

/// A named rate with its count, its interval and a bar.
void showRate(std::string_view name, const Rate& rate);

}  // namespace tw
