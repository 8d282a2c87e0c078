#include "shared/link/link.hpp"

#include <algorithm>

#include "native/cli/everyday/commands.hpp"
#include "native/io/library.hpp"
#include "native/io/progress.hpp"
#include "native/site/site.hpp"
#include "shared/study/score_rows.hpp"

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
    AppState state = game_.empty() ? ofResults() : ofLevels();
    const auto linkTo = [&] { return site_.substr(0, site_.find('#')) + toLink(state); };
    const bool artIsTooMuch =
        linkTo().size() >= kMaxSharedLinkLength &&
        std::erase_if(state.attached, [](const Document& d) { return d.kind == Kind::kArt; }) > 0;
    const std::string link = linkTo();
    if (link.size() >= kMaxSharedLinkLength) {
      refuse(nameOf(file_), ": its link would have ", grouped(std::ssize(link)),
             " characters, and chat tools cut links at 2,000. Send the file instead: it opens when dropped "
             "on the page");
    }
    if (artIsTooMuch)
      tell("The game's art does not fit in the link, so a site without it draws plain blocks.");
    print(link + "\n");
  }

 private:
  using Kind = Document::Kind;

  AppState ofResults() const {
    if (file_.extension() == ".lvl") refuse(nameOf(file_), ": a link to levels needs --game");
    const Results results = parseResults(readFile(file_, kMaxResultsBytes), nameOf(file_));
    const Document tables = namedByContent(Kind::kResults, "", "", resultsTextForLink(results));
    return {.page = Page::kResults, .results = tables.name, .attached = {tables}};
  }

  AppState ofLevels() const {
    const GameFolder folder(game_);
    const Game& game = folder.game;
    const std::vector<Level> levels = loadLevels({file_}, game.alphabet());
    AppState state{.game = game.name, .attached = whatSitesLack(folder)};
    if (levels.size() == 1) {
      state.page = Page::kLevel;
      state.editing.level = levels.front();
    } else {
      state.attached.push_back(
          namedByContent(Kind::kLevels, game.name, "Levels in this link", toText(levels)));
      state.source = state.attached.back().name;
      state.filter.show = Show::kAll;
    }
    return state;
  }

  static std::vector<Document> whatSitesLack(const GameFolder& folder) {
    const std::string& name = folder.game.name;
    std::vector<std::pair<std::string, std::string>> artOfSites;
    bool rulesAreThere = false;
    for (const Game& game : gamesOnEverySite()) {
      artOfSites.emplace_back(game.name, GameFolder(assetsFolder() / "games" / game.name).artDocument());
      rulesAreThere |= game.name == name && game.playsLike(folder.game);
    }
    std::vector<Document> documents;
    if (!rulesAreThere) documents.push_back(rulesDocument(name, folder.document));
    if (const std::string art = folder.artDocument(); !art.empty()) {
      const auto ofThisGame = std::ranges::find(artOfSites, std::pair(name, art));
      if (!rulesAreThere || ofThisGame == artOfSites.end())
        documents.push_back(artDocument(name, art, artOfSites));
    }
    return documents;
  }
};

}  // namespace

std::shared_ptr<Command> linkCommand() { return std::make_shared<Link>(); }

}  // namespace tw
