// The readers of game.json's parts. Each needs those above it to have been read.
#pragma once

#include "shared/base/json.hpp"
#include "shared/definition/game_file.hpp"

namespace tw {

Range readRange(const Field& field, int least, int most);
char readSymbol(const Game& game, const Field& field);
TileSet readTileSet(const Game& game, const Field& field);

std::vector<Limit> readLimits(const Game& game, const Field& field);
std::vector<int> readClasses(const Field& field, std::size_t least);
LstmShape readLstmShape(const Field& field, bool usuallyTall);
PlannerShape readPlannerShape(const Field& field);
std::vector<int> readMeasureNames(const Game& game, const Field& field);

/// With the start, the goal and the wall.
void readTiles(Game& game, const Field& root, int version);
/// With the physics.
void readMoves(Game& game, const Field& root, int version);
/// With the limits.
void readMeasures(Game& game, const Field& root, int version);
Recipe readRecipe(const Game& game, const Field& root, int version);

/// Refuses rules that cannot work together, at the key to change.
void checkCombination(const Game& game, const Field& root);

}  // namespace tw
