// Asking for a level by its measures.
#pragma once

#include "shared/game/game.hpp"

namespace tw {

/// In any case, and with spaces or underscores for hyphens.
std::optional<int> measureNamed(const Game& game, std::string_view name);
/// The same, but refuses an unknown name. `place` begins the message.
int needMeasure(const Game& game, std::string_view name, std::string_view place);

double parseValue(const Measure& measure, std::string_view typed, std::string_view place);
/// The values within the measure's tolerance of one.
Limit around(const Game& game, int measure, double value);
/// Reads a value, LOW..HIGH, LOW.. or ..HIGH. A range is taken as it is, with no tolerance.
Limit parseTarget(const Game& game, int measure, std::string_view value, std::string_view place);
/// Reads NAME=VALUE words.
Targets parseTargets(const Game& game, std::span<const std::string> words, std::string_view place);

/// The same from one line, with commas between the words.
Targets readTargets(const Game& game, std::string_view line, std::string_view place);
/// Such a line.
std::string toText(const Game& game, const Targets& targets);

const Limit* targetFor(const Targets& targets, int measure);
/// 0 if every target is met. A share is counted in tiles, so that it weighs as much as a count does.
double missOf(const Game& game, const Targets& targets, const Measurements& measures);
/// Says that no level met the targets `within` some effort, and what the nearest one has.
std::string describeMiss(const Game& game, const Targets& targets, std::string_view within,
                         const Measurements& nearest);

}  // namespace tw
