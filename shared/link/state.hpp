// All that decides what the page shows. A link is this state written down.
#pragma once

#include "shared/link/document.hpp"
#include "shared/model/sampler.hpp"

namespace tw {

enum class Page : std::uint8_t { kGallery, kLevel, kCompare, kResults, kLessons, kWork, kMap, kEndless };
enum class Show : std::uint8_t { kUsable, kAll, kFailed, kUnplayable };

/// Which of a source's levels a gallery shows, and in what order.
struct Filter {
  Show show = Show::kUsable;
  std::optional<int> count;  // of features
  std::string measure;       // by name, if one must lie from `least` to `most`
  float least = 0;
  float most = 1;
  std::string sort;
  bool descending = false;
  bool varied = false;  // no two are alike

  bool operator==(const Filter&) const = default;
};

/// A GAN's level, as a point in its latent space.
struct Latent {
  std::vector<float> vector;  // if it is not the sample's own
  std::optional<int> walkTo;  // another sample, towards which the vector walks
  float walk = 0;
  bool moved = false;  // the level is still that of the point before

  bool operator==(const Latent&) const = default;
};

/// Play, a race or a replay on the open level; or endless play.
struct MatchSetup {
  bool playing = false;  // the visitor is at the controls
  /// Agents as "id.hash" or "id", and baselines by their recipe.
  std::vector<std::string> racers;
  int episode = 0;  // decides the agents' luck
  /// What people pressed in their finished runs, a letter a tick, with a line for each run.
  std::string runs;
  std::optional<int> pausedAt;  // a tick or, in turns, a move of the solution
  std::string moves;            // in a game that is played in turns: the presses so far

  bool on() const { return playing || !racers.empty() || !runs.empty(); }
  bool operator==(const MatchSetup&) const = default;
};

/// The one level that is inspected, edited or played.
struct Editing {
  std::optional<Level> level;
  std::optional<int> asked;
  std::optional<Level> before;  // shows what a repair changed
  std::optional<int> number;    // the level's number, if it came from the source
  std::optional<Level> keep;    // the level, with Game::undecided where it is marked for redrawing
  std::optional<int> wanted;    // the feature count that a redraw is to have
  Latent latent;
  float zoom = 1;

  bool operator==(const Editing&) const = default;
};

/// Links leave out whatever has its default, so these defaults are part of the link format.
struct AppState {
  Page page = Page::kGallery;
  std::string game = "mario";
  /// A model as "id.hash", or "id" for the current one; "corpus", "starred", "edited" or "file.hash".
  std::string source = "lstm";
  Request request{.seed = 1};
  bool paths = true;

  // Gallery
  Filter filter;
  int top = 0;  // the first level in view

  // Level
  Editing editing;
  MatchSetup match;

  // Compare
  std::vector<std::string> compared;
  int samples = 500;
  std::vector<int> counts;  // for each source, if any was cancelled short of `samples`
  std::string x = "density";
  std::string y = "path";
  /// A plot and one of its levels, whose square is the chosen one. The axes grow as levels arrive.
  std::vector<int> picked;
  std::optional<int> bin;  // the same in links of release 0.1: (plot * bins + row) * bins + column

  // Map: its measures by name, unless they are the usual ones
  std::string across;
  std::string up;

  // Results
  std::string results;     // by name
  int group = 0;           // of tables
  std::optional<int> arm;  // which is looked into, instead of the tables
  int run = 0;
  int test = 0;
  std::optional<int> stage;  // of training, instead of the levels that were scored

  // Any page
  std::string lesson;  // by name
  int step = 0;
  bool choosingGame = false;
  bool presenting = false;
  bool controls = false;  // whether they are open, on a screen too small to show them always
  /// What the link brings that the site does not have.
  std::vector<Document> attached;

  bool inLesson() const { return !lesson.empty(); }
  bool operator==(const AppState&) const = default;
};

}  // namespace tw
