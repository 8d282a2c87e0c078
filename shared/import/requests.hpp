// A spreadsheet of requests: a heading of measures' names, then one request a row.
#pragma once

#include "shared/game/game.hpp"

namespace tw {

struct RequestRow {
  Targets targets;  // an empty cell asks for nothing
  int line = 0;
};

std::vector<RequestRow> readRequests(const Game& game, std::string_view content, std::string_view source);

}  // namespace tw
