// Going from one screen to another.
#pragma once

#include "web/app/app.hpp"

namespace tw {

void showPage(App& app, Page page);
/// With the same kind of source, if the game has one.
void switchGame(App& app, const GameEntry& entry);
/// `number` is its place, if it is one of the state's source.
void openLevel(App& app, const GameEntry& entry, const Sample& sample, std::optional<int> number = {});
/// All of a source's levels, without leaving a lesson.
void showSource(App& app, const GameEntry& entry, const std::string& source);

}  // namespace tw
