// The page without its pixels. `state` is what a link holds, `visit` is what lasts only while the visitor
// stays on one screen, and update() works out from them the `screen` that the views draw.
#pragma once

#include <variant>

#include "web/app/comparison.hpp"
#include "web/app/editor.hpp"
#include "web/app/endless.hpp"
#include "web/app/experiments.hpp"
#include "web/app/exporting.hpp"
#include "web/app/gallery.hpp"
#include "web/app/lessons.hpp"
#include "web/app/level.hpp"
#include "web/app/map.hpp"
#include "web/app/match.hpp"
#include "web/app/my_work.hpp"
#include "web/app/turn_play.hpp"

namespace tw {

struct Notice {
  enum class Tone : std::uint8_t { kDone, kCaution, kError };
  struct Offer {
    std::string label;
    std::function<void()> accept;
  };

  std::string words;
  Tone tone = Tone::kDone;
  std::vector<Offer> offers;
  std::int64_t until = 0;  // when it goes by itself; 0 if it stays until it is dismissed or the visit ends
};

/// Every arrival on a screen starts a new one, so that nothing here can act out of sight.
struct Visit {
  int number = 0;
  Notice notice;
  /// In a lesson: whether its subjects are still being held in view.
  bool revealing = true;

  // Gallery
  bool filtering = false;  // the filter's controls are open
  int exportCount = 12;
  std::optional<Export> exporting;  // until that many have been sampled

  // Level
  Brush brush;
  std::optional<Position> cursor;
  std::optional<Redraw> redraw;  // until the model has answered
  bool allLatents = false;
  std::shared_ptr<Match> match;
  std::shared_ptr<TurnPlay> turns;
  std::shared_ptr<Endless> endless;

  // Compare
  bool justPicked = false;
};

/// Something that a screen is made from. Two screens of one state look alike if their ingredients are the
/// same.
struct Ingredient {
  enum class Role : std::uint8_t {
    kSubject,   // the screen cannot be shown without it
    kDetail,    // it can, with a part missing
    kPersonal,  // a reader would see their own in its place
  };

  std::string what;         // in words, for when a link lacks it
  std::string fingerprint;  // empty if every visitor has it
  SharedDocument document;  // that supplies it
  Role role = Role::kSubject;
  std::string standsFor;  // the name in the state that the document's is to replace
};

/// The picker. It lists Library::games.
struct GamesScreen {
  const GameEntry* current = nullptr;
};

using Screen = std::variant<Wait, GalleryScreen, LevelScreen, MatchScreen, CompareScreen, ResultsScreen,
                            LessonsScreen, WorkScreen, TurnScreen, GamesScreen, MapScreen, EndlessScreen>;

class App {
 public:
  App(Host& outside, Library ofSite);

  /// Takes in what has arrived, makes the state whole, and works out the screen and the address.
  void update();
  /// Begins a new visit. Large type stays as it is.
  void go(AppState next);
  /// That of the site's first game.
  AppState frontPage() const;
  void openLink(std::string_view fragment);

  /// Null, and `wait` says why, if the state's game is not here.
  const GameEntry* game(Wait& wait) { return game(state.game, wait); }
  const GameEntry* game(std::string_view name, Wait& wait);
  /// Whatever a screen takes from outside the state is declared here, which is how Share checks a link.
  void uses(const std::function<Ingredient()>& describe);
  std::vector<Ingredient> ingredients();
  /// Whether a screen is being made only to list those, so that it can skip its long work.
  bool listingIngredients() const { return ingredients_ != nullptr; }

  void tell(std::string words, Notice::Tone tone = Notice::Tone::kDone,
            std::vector<Notice::Offer> offers = {});
  /// Runs a user's action; bad input becomes a notice.
  void attempt(const std::function<void()>& action);
  /// Says `whenCopied` once the clipboard has the text.
  void copy(const std::string& content, Notice whenCopied);

  Host& host;
  AppState state;
  Visit visit;
  Work work;
  Editor editor;
  OfflineCopy offline;
  /// Why the address was refused. The state is then that of before, and is not shown.
  std::string linkError;

  // All below is worked out from the above.
  Library site;
  Library library;
  int libraryRevision = 0;
  std::map<std::string, std::string> unusable;  // why a document of `work` was not installed, by key
  RecentSamples cache;
  Selection gallery;
  std::map<std::shared_ptr<const Results>, std::shared_ptr<const std::vector<ResultTable>>> tables;
  Screen screen;
  std::optional<LessonBar> lessonBar;

 private:
  bool installAddedFiles(Wait& wait);
  void followDocuments();
  void followChanges();
  void followReplies();
  void followState();
  Screen makeScreen();
  void writeAddress();

  std::optional<int> filesRevision_;
  std::vector<Document> attached_;
  std::string attachmentError_;
  AppState before_;
  std::optional<AppState> inAddress_;  // nothing until the address has been tidied after opening a link
  int visitInAddress_ = 0;
  Promise copying_;
  Notice whenCopied_;
  std::vector<Ingredient>* ingredients_ = nullptr;
};

}  // namespace tw
