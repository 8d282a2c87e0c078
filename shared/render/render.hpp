// Levels to pixels, the same for PNG files and the page.
#pragma once

#include "shared/judge/judge.hpp"
#include "shared/render/art.hpp"

namespace tw {

/// What is drawn over the tiles.
struct Overlay {
  std::vector<Move> path;
  std::vector<Position> reachable;
  std::vector<Position> outlined;  // changed or flawed tiles
  bool terrainOnly = false;        // in play, what moves or vanishes is drawn apart
};

/// The path of a playable level, or the region that can be reached in a blocked one.
Overlay routeOverlay(Judge& judge, const Level& level);

/// The rows that a small picture shows: all of them or, with Art::rowsInView, those round the surface.
Range framing(const Art& art, const Level& level);

/// Draws a part of a level. Strips of a wide level join without a seam.
Image render(const Game& game, const Art& art, const Level& level, const Overlay& overlay, Range rows,
             Range columns);
Image render(const Game& game, const Art& art, const Level& level, const Overlay& overlay = {});

}  // namespace tw
