#pragma once

#include "web/app/app.hpp"

namespace tw {

/// Takes in a file of levels, a legend, results, a lesson, a game, its art, its corpus or a model, told apart
/// by content. Returns the state that shows it. Refuses anything else, and then nothing has changed.
AppState openFile(App& app, const std::string& name, std::string content);

/// The same for a file that is part of the site: results and lessons join the lists.
void addToSite(App& app, const std::string& name, const std::string& content);

}  // namespace tw
