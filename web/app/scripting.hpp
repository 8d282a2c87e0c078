// What `tilewright.levels` and its like give to scripts. Each gives nothing while it is on its way, and
// refuses with the page's message if it is not coming.
#pragma once

#include "web/app/app.hpp"

namespace tw {

std::optional<std::string> levelsForScript(App& app, int count);
std::optional<std::string> scoresForScript(App& app, int count);
std::optional<std::string> raceForScript(App& app);

}  // namespace tw
