// A view draws a screen and turns presses into calls of web/app. It decides nothing and remembers nothing.
#pragma once

#include "web/app/app.hpp"
#include "web/platform/window.hpp"

namespace tw {

/// The side panel, which on a small screen opens from a button.
void showControls(App& app, const GalleryScreen& screen);
void showControls(App& app, const LevelScreen& screen);
void showControls(App& app, const MatchScreen& screen);
void showControls(App& app, const CompareScreen& screen);
void showControls(App& app, const ResultsScreen& screen);
void showControls(App& app, const MapScreen& screen);

void show(App& app, const GalleryScreen& screen);
void show(App& app, const LevelScreen& screen);
void show(App& app, const MatchScreen& screen, const Window& window);
void show(App& app, const EndlessScreen& screen, const Window& window);
void show(App& app, const MapScreen& screen);
void show(App& app, const TurnScreen& screen);
void show(App& app, const GamesScreen& screen);
void show(App& app, const CompareScreen& screen);
void show(App& app, const ResultsScreen& screen);
void show(App& app, const ArmScreen& screen);
void show(App& app, const LessonsScreen& screen);
void show(App& app, const WorkScreen& screen);
void show(App& app, const LessonBar& bar);

/// What a gallery leaves out. It stays in view while the levels scroll.
void showNarrowing(App& app, const GalleryScreen& screen);
void showTopBar(App& app, bool withControlsButton);

}  // namespace tw
