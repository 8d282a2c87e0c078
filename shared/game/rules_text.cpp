#include "shared/game/rules_text.hpp"

#include <cmath>

namespace tw {
namespace {

std::string describeWin(const Game& game) {
  std::vector<std::string> parts;
  if (game.win.collect) parts.push_back("collect every " + namesOf(game, game.is.pickup));
  if (game.win.cover) {
    parts.push_back(text("push every ", namesOf(game, game.is.crate & ~game.is.target), " onto a ",
                         namesOf(game, game.is.target & ~game.movable())));
  }
  if (game.win.reach) parts.push_back("reach the " + game.tile(game.goal.symbol).name);
  return text("To win, ", listed(parts, "and"), '.');
}

std::string describeMove(const Game& game, const MoveRule& move) {
  constexpr std::array<std::string_view, 5> kPlaces{"", "from the ground", "when standing or holding on",
                                                    "on a ladder", "from a spring"};
  std::vector<std::string> details;
  if (const Position end = move.steps.back(); move.steps.size() > 1 && end.row < 0)
    details.push_back(text(-end.row, " up and ", std::abs(end.column), " across"));
  if (move.needs != Support::kNone) details.emplace_back(kPlaces[static_cast<int>(move.needs)]);
  for (const auto& [offset, cells, passes] : move.conditions) {
    const bool beside = offset.row == 0 && std::abs(offset.column) == 1;
    details.push_back(text("if ",
                           beside ? "the next tile" : text("the tile at ", offset.row, ", ", offset.column),
                           " is ", namesOf(game, static_cast<TileSet>(cells))));
  }
  return details.empty() ? move.name : text(move.name, " (", join(details, ", "), ')');
}

std::string describeMoves(const Game& game) {
  if (game.movesFollowPhysics())
    return text("You run, and jump up to ", counted(game.physics.jumpHeight, "tile"), " high.");
  std::vector<std::string> moves;
  for (const MoveRule& move : game.moves) moves.push_back(describeMove(game, move));
  return text("The moves are: ", join(moves, "; "), '.');
}

std::string describeVerdict(const Game& game) {
  if (game.judgedBySimulation) return "A level is playable if a search in real play finishes it.";
  if (game.movesFollowPhysics()) return "A level is playable if the jumps that play allows can win it.";
  return "A level is playable if those moves can win it.";
}

}  // namespace

std::string namesOf(const Game& game, TileSet tiles) {
  std::vector<std::string> names;
  for (const char symbol : game.symbolsOf(tiles)) names.push_back(game.tile(symbol).name);
  return listed(names, "or");
}

std::string describe(const Limit& limit) {
  const auto number = [](double value) { return fixed(value, value == std::floor(value) ? 0 : 2); };
  if (limit.least == limit.most) return "exactly " + number(limit.least);
  if (std::isinf(limit.most)) return "at least " + number(limit.least);
  return text(limit.least == 0 ? "at most " : text("from ", number(limit.least), " to "), number(limit.most));
}

std::vector<std::string> describeRules(const Game& game) {
  std::vector<std::string> rules{describeWin(game), describeMoves(game)};
  const auto add = [&](TileSet tiles, const auto&... words) {
    if (tiles == 0) return;
    rules.push_back(text(namesOf(game, tiles), ": ", words..., '.'));
    rules.back()[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(rules.back()[0])));
  };
  const Behaviours& is = game.is;
  add(is.hazard, "one touch kills");
  add(is.platform, "stand on it, or jump up through it");
  add(is.ladder, "holds you, and can be climbed or stood on");
  add(is.rope, "holds you until you let go");
  add(is.spring, "throws you ", counted(game.physics.springHeight, "tile"), " up",
      game.inTurns ? "" : " while jump is held");
  add(is.enemy, "walks to and fro, and kills unless you land on it");
  add(is.crate & ~is.target, "can be pushed, one at a time, and never pulled");
  add(is.diggable, "can be dug into, and closes behind you");
  add(game.win.collect ? 0 : is.pickup & ~is.key, "can be picked up, but need not be");
  for (const char lock : game.symbolsOf(is.lock))
    add(game.setOf(lock), "solid until you hold the ", game.tile(game.tile(lock).key).name);
  if (game.wraps) rules.emplace_back("Leave by one side, and you come in by the other.");
  if (game.hasGravity() && !game.solidOutside && (game.allowedAtEdge[1] & is.open) != 0)
    rules.emplace_back("Falling out of the bottom kills.");
  std::vector<std::string> limits;
  for (const Limit& limit : game.limits)
    limits.push_back(text(game.measures[limit.measure].label(), ": ", describe(limit)));
  if (!limits.empty()) rules.push_back(text("A level must keep to its limits (", join(limits, "; "), ")."));
  rules.push_back(text(describeVerdict(game), game.note.empty() ? "" : " ", game.note));
  return rules;
}

}  // namespace tw
