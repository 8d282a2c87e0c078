// An endless, filtered list of one source's levels. App::gallery holds which of them it shows.
#pragma once

#include "web/app/exporting.hpp"
#include "web/app/selection.hpp"
#include "web/app/sources.hpp"

namespace tw {

constexpr int kMostExported = 10000;
constexpr std::array<std::string_view, 4> kShowNames{"Usable levels", "Every sample", "Failures",
                                                     "Unplayable levels"};

struct GalleryScreen {
  const GameEntry* entry = nullptr;
  const ModelEntry* model = nullptr;   // null for a list of levels
  std::shared_ptr<SampleCache> cache;  // null while `wait` says why
  Wait wait;
  std::vector<int> counts;  // of features, that can be asked for
  std::string narrowing;    // what is left out or reordered, in words; empty if nothing unusual is
  std::string spread;       // its figure, or why there is none
  std::string spreadMeaning;
};

/// Empty if the game has each of these measures that is named; otherwise what to tell the visitor.
std::string lackedMeasure(const Game& game, std::initializer_list<std::string_view> names);

/// The feature counts that it makes sense to ask for, and the one that is being asked for.
std::vector<int> countsOnOffer(const Definition& definition, const Request& request);
/// The samples of the state's source, with App::gallery following them.
std::shared_ptr<SampleCache> followGallery(App& app, const GameEntry& entry, Wait& wait);
GalleryScreen galleryScreen(App& app, const GameEntry& entry);

/// The first Visit::exportCount, once they have been sampled.
void exportShown(App& app, Export how);
void chooseSource(App& app, const GameEntry& entry, const std::string& source);
void chooseWidth(App& app, const Game& game, int columns);
void chooseHeight(App& app, const Game& game, int rows);
/// The most that a range of this measure can be set to.
float rangeLimit(const GalleryScreen& screen, int measure);
void chooseRange(App& app, const GalleryScreen& screen, const std::string& measure);
/// Undoes all that GalleryScreen::narrowing names.
void showEverything(App& app, const GameEntry& entry);

}  // namespace tw
