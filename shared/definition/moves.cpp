#include <algorithm>
#include <cmath>

#include "shared/definition/sections.hpp"

namespace tw {
namespace {

Position readOffset(const Field& field) {
  const auto parts = field.items(2, 2);
  return {parts[0].integer(-kMaxReach, kMaxReach), parts[1].integer(-kMaxReach, kMaxReach)};
}

CellTest readCondition(const Game& game, const Field& field) {
  field.allowOnly("at is");
  const TileSet tiles = readTileSet(game, field["is"]);
  return {readOffset(field["at"]), tiles | ((tiles & game.is.crate) != 0 ? only(kCrate) : 0)};
}

MoveRule readMove(const Game& game, const Field& item, int version) {
  item.allowOnly(text("name steps stopAnywhere mirror ", version == 1 ? "needsGround" : "needs if does"));
  MoveRule move{.name = item.find("name") ? item["name"].string() : "move",
                .needs = item.flag("needsGround") ? Support::kGround : Support::kNone,
                .stopAnywhere = item.flag("stopAnywhere"),
                .mirror = item.flag("mirror")};
  for (const Field& step : item["steps"].items(1, kMaxMoveLength)) move.steps.push_back(readOffset(step));
  if (const auto needs = item.find("needs"))
    move.needs = static_cast<Support>(1 + needs->choice({"ground", "hold", "ladder", "spring"}));
  if (const auto conditions = item.find("if")) {
    for (const Field& condition : conditions->items(0, 8))
      move.conditions.push_back(readCondition(game, condition));
  }
  if (const auto does = item.find("does")) {
    move.action = does->choice({"push", "dig"}) == 0 ? Action::kPush : Action::kDig;
  }
  return move;
}

/// In play, a jump is as high as the highest of the moves.
Physics physicsOf(std::span<const MoveRule> moves) {
  Physics physics;
  for (const MoveRule& move : moves) {
    if (move.needs == Support::kNone || move.needs == Support::kLadder) continue;
    int& height = move.needs == Support::kSpring ? physics.springHeight : physics.jumpHeight;
    for (const Position step : move.steps) height = std::max({height, 0, -step.row});
  }
  return physics;
}

Physics readPhysics(const Field& field) {
  field.allowOnly("run jump spring");
  Physics physics{.jumpHeight = field["jump"].integer(1, 8)};
  if (const auto run = field.find("run"))
    physics.runSpeed = static_cast<int>(std::lround(run->number(3, 10) * kUnitsPerTile / kTicksPerSecond));
  if (const auto spring = field.find("spring"))
    physics.springHeight = spring->integer(physics.jumpHeight, 12);
  return physics;
}

}  // namespace

void readMoves(Game& game, const Field& root, int version) {
  if (const auto physics = root.find("physics")) {
    if (root.find("moves")) physics->refuse("the moves follow from the physics, so remove this or \"moves\"");
    game.physics = readPhysics(*physics);
    return;
  }
  for (const Field& item : root["moves"].items(1, 64)) game.moves.push_back(readMove(game, item, version));
  game.physics = physicsOf(game.moves);
}

}  // namespace tw
