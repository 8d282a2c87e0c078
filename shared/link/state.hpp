// All that decides what the page shows. A link is this state written down.
#pragma once

#include "shared/judge/measures.hpp"
#include "shared/model/drawing.hpp"

namespace tw {

enum class Page : std::uint8_t { kGallery, kLevel, kCompare, kResults, kLessons };
enum class Show : std::uint8_t { kUsable, kAll, kFailed, kUnplayable };

/// Which of a source's levels a gallery shows, and in what order.
struct Filter {
  Show show = Show::kUsable;
  std::optional<int> count;        // of features
  std::optional<Measure> measure;  // which must lie from `least` to `most`
  float least = 0;
  float most = 1;
  std::optional<Measure> sort;
  bool descending = false;

  bool operator==(const Filter&) const = default;
};

/// The one level that is inspected, edited or played.
struct Editing {
  std::optional<Level> level;
  std::optional<int> asked;
  std::optional<Level> before;  // shows what a repair changed
  std::optional<int> draw;      // the level's number, if it came from the source
  std::optional<int> walkTo;    // another draw, towards which a GAN's latent vector walks
  float walk = 0;
  float zoom = 1;
  bool playing = false;
  /// With any, the level is raced: agents as "id.hash" or "id", and yardsticks by their recipe.
  std::vector<std::string> racers;
  int episode = 0;  // decides the agents' luck

  bool operator==(const Editing&) const = default;
};

/// Links leave out whatever has its default, so these defaults are part of the link format.
struct AppState {
  Page page = Page::kGallery;
  std::string game = "mario";
  /// A model as "id.hash", or "id" for the current one; "corpus", "starred", "edited", "linked" or
  /// "file.hash".
  std::string source = "lstm";
  Request request{.seed = 1};
  bool paths = true;

  // Gallery
  Filter filter;
  int top = 0;         // the first level in view
  std::string linked;  // level text, when the source is "linked"

  Editing editing;

  // Compare
  std::vector<std::string> compared;
  int samples = 500;
  Measure x = Measure::kDensity;
  Measure y = Measure::kPathCost;
  std::optional<int> bin;  // the chosen square of a plot: (plot * bins + row) * bins + column

  // Results
  std::string results;     // the name of results on the site
  std::string ownResults;  // or a whole results file
  int group = 0;           // of tables
  std::optional<int> arm;  // which is looked into, instead of the tables
  int run = 0;
  int test = 0;
  std::optional<int> stage;  // of training, instead of the levels that were scored

  // A lesson, shown over any page
  std::string lesson;
  std::string ownLesson;
  int step = 0;
  bool presenting = false;

  bool inLesson() const { return !lesson.empty() || !ownLesson.empty(); }
  bool operator==(const AppState&) const = default;
};

}  // namespace tw
