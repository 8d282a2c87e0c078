// What goes into a site is read here first, so that a bad file stops its author and not each visitor.
#include <algorithm>

#include "native/io/progress.hpp"
#include "native/site/site.hpp"
#include "shared/import/level_file.hpp"
#include "shared/study/lesson.hpp"
#include "shared/study/results.hpp"

namespace tw {
namespace {

namespace fs = std::filesystem;

/// Links name a game by its name alone, so on one site a name cannot mean two sets of rules.
void introduce(std::vector<Game>& games, const Game& game, const std::string& source) {
  const auto known = std::ranges::find(games, game.name, &Game::name);
  if (known == games.end()) return games.push_back(game);
  if (!known->playsLike(game)) {
    refuse(source, ": is for another game than the '", game.name,
           "' that the site has; train it again, or give "
           "your game another \"name\"");
  }
}

}  // namespace

std::vector<Game> gamesOnEverySite() {
  const Path file = assetsFolder() / "contents.json";
  std::vector<Game> games;
  for (const std::string& name :
       Field::parse(readFile(file, kMaxDocumentBytes), file.string())["games"].strings()) {
    games.push_back(GameFolder(assetsFolder() / "games" / name).game);
  }
  return games;
}

namespace {

class Gatherer {
 public:
  std::vector<Addition> gather(const Path& folder) {
    visit(folder);
    // Last, because their game may come from any folder.
    for (const Path& file : levelFiles_) addLevels(file);
    return std::move(additions_);
  }

 private:
  void visit(const Path& folder) {
    const bool isGame = fs::exists(folder / "game.json");
    if (isGame) addGame(folder);
    for (const Path& entry : entriesOf(folder)) {
      const std::string name = entry.filename();
      if (fs::is_directory(entry)) {
        if (!name.ends_with(".work") && !isSite(entry) && !fs::is_symlink(entry)) visit(entry);
      } else if (name.ends_with(".onnx")) {
        ModelFile file(entry);
        introduce(games_, file.model.game, file.name);
        add(entry, std::move(file.bytes));
      } else if (name.ends_with(".json")) {
        addDocument(entry);
      } else if ((name.ends_with(".lvl") || name.ends_with(".lvl.gz")) &&
                 !(isGame && name == "corpus.lvl.gz")) {
        levelFiles_.push_back(entry);
      }
    }
  }

  void add(const Path& file, std::string bytes) {
    tell("Adding " + file.string());
    // The page would take this name for the corpus of whichever game came last.
    const bool misleading = file.filename() == "corpus.lvl.gz";
    additions_.push_back({misleading ? "levels.lvl.gz" : file.filename().string(), std::move(bytes)});
  }

  void addGame(const Path& path) {
    const GameFolder folder(path / "");
    introduce(games_, folder.game, (path / "game.json").string());
    tell("Adding the game in " + path.string());
    std::ranges::move(additionsOf(folder), std::back_inserter(additions_));
  }

  void addDocument(const Path& file) {
    std::string content = readFile(file, kMaxResultsBytes);
    if (content.find("\"tilewright-results\"") != std::string::npos) {
      parseResults(content, file.string());
    } else if (content.find("\"tilewright-lesson\"") != std::string::npos) {
      parseLesson(content, file.string());
    } else {
      return;
    }
    add(file, std::move(content));
  }

  void addLevels(const Path& file) {
    std::string content = readFile(file, kMaxPackedBytes);
    std::string complaint;
    for (const Game& game : games_) {
      try {
        readLevelFile(content, game.alphabet(), file.string());
        return add(file, std::move(content));
      } catch (const InputError& error) {
        complaint = text(error.what(), " (read as ", game.title, ')');
      }
    }
    refuse(complaint);
  }

  std::vector<Game> games_ = gamesOnEverySite();
  std::vector<Path> levelFiles_;
  std::vector<Addition> additions_;
};

}  // namespace

void checkPublishable(const GameFolder& folder) {
  std::vector<Game> games = gamesOnEverySite();
  if (std::ranges::count(games, folder.game.name, &Game::name) > 0) {
    refuse((folder.path / "game.json").string(), ": '", folder.game.name,
           "' is on every site already; give your game another \"name\"");
  }
  folder.art();
}

std::vector<Addition> additionsOf(const GameFolder& folder) {
  checkPublishable(folder);
  std::vector<Addition> additions{{"game.json", folder.document}};
  if (std::string art = folder.artDocument(); !art.empty()) additions.push_back({"art.json", std::move(art)});
  if (const Path corpus = folder.path / "corpus.lvl.gz"; fs::exists(corpus)) {
    folder.referenceOf(folder.playableCorpus({}));  // refuses one that does not fit the rules
    additions.push_back({"corpus.lvl.gz", readFile(corpus, kMaxPackedBytes)});
  }
  return additions;
}

std::vector<Addition> additionsUnder(const Path& folder) {
  std::vector<Addition> additions = Gatherer().gather(folder);
  if (additions.empty()) refuse(folder.string(), ": holds no game, model, lesson, results or .lvl file");
  return additions;
}

}  // namespace tw
