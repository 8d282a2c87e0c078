// Why a level is not playable, in plain words. Each is a clause, with no capital and no full stop.
#pragma once

#include "shared/engine/solver.hpp"

namespace tw {

/// How many more crates than targets a level has.
int spareCrates(const Game& game, const Level& level);

std::string whyNotOne(const Game& game, const Level& level, TileSet mark);
std::string whyOutside(const Game& game, const Limit& limit, std::optional<double> value);
std::string whyUneven(const Game& game, const Level& level);
/// `solver` has just found the level unsolvable, unless the game is judged by simulation. To find the cause,
/// the level is tried again under kinder rules.
std::string whyBlocked(const Game& game, const Level& level, Solver& solver, int budget);

}  // namespace tw
