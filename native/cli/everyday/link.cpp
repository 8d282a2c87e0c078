#include "shared/link/link.hpp"

#include "native/cli/everyday/commands.hpp"
#include "native/io/library.hpp"
#include "shared/study/results.hpp"

namespace tw {
namespace {

class Link : public Command {
  Path file_;
  std::string game_;
  std::string site_ = "http://127.0.0.1:8080/";

 public:
  Usage usage() override {
    return {"link",
            "Print a link that carries results or levels inside it",
            "tilewright link results.json --site https://example.org/tilewright/",
            {{"file", &file_, "A results file or, with --game, a level file", true},
             {"--game", &game_, "The game of a level file"},
             {"--site", &site_, "The address of a Tilewright site"}}};
  }

  void run() override {
    const std::string link =
        site_.substr(0, site_.find('#')) + toLink(game_.empty() ? ofResults() : ofLevels());
    if (link.size() >= kMaxSharedLinkLength) {
      refuse(nameOf(file_), ": its link would have ", grouped(std::ssize(link)),
             " characters, and chat tools cut links at 2,000. Send the file instead: it opens when dropped "
             "on the page");
    }
    print(link + "\n");
  }

 private:
  AppState ofResults() const {
    if (file_.extension() == ".lvl") refuse(nameOf(file_), ": a link to levels needs --game");
    const Results results = parseResults(readFile(file_, kMaxResultsBytes), nameOf(file_));
    return {.page = Page::kResults, .ownResults = compactResultsText(results)};
  }

  AppState ofLevels() const {
    const Game game = GameFolder(game_).game;
    const std::vector<Level> levels = loadLevels({file_}, game.alphabet());
    if (levels.size() == 1)
      return {.page = Page::kLevel, .game = game.name, .editing = {.level = levels.front()}};
    return {.game = game.name, .source = "linked", .filter = {.show = Show::kAll}, .linked = toText(levels)};
  }
};

}  // namespace

std::shared_ptr<Command> linkCommand() { return std::make_shared<Link>(); }

}  // namespace tw
