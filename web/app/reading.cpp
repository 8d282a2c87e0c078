#include "web/app/reading.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "shared/base/bytes.hpp"
#include "shared/import/level_file.hpp"
#include "shared/import/marks.hpp"
#include "shared/import/sprite_sheet.hpp"

namespace tw {
namespace {

using Kind = Document::Kind;

/// In the order of reading, so that each comes before what needs it.
enum class Form : std::uint8_t {
  kWork,
  kGame,
  kModel,
  kArt,
  kSprites,
  kCorpus,
  kLegend,
  kLevels,
  kResults,
  kLesson,
  kOther
};

Form formOfJson(const OpenedFile& file) {
  const Field root = Field::parse(file.content, file.path);
  const auto format = root.find("format");
  if (!format)
    return root.find("tilesets") ? Form::kLevels : root.find("tiles") ? Form::kLegend : Form::kOther;
  const std::map<std::string, Form> forms{{"tilewright-work", Form::kWork},
                                          {"tilewright-game", Form::kGame},
                                          {"tilewright-art", Form::kArt},
                                          {"tilewright-results", Form::kResults},
                                          {"tilewright-lesson", Form::kLesson}};
  const auto found = forms.find(format->string());
  return found == forms.end() ? Form::kOther : found->second;
}

Form formOf(const OpenedFile& file) {
  const auto& [path, content, picture] = file;
  const std::string name = lowerCase(file.name());
  const bool json = name.ends_with(".json") || looksLikeJson(content);
  const bool inFolder = !file.folder().empty();
  const bool known = json || name.ends_with(".onnx") || name.ends_with(".gz") || name == "sprites.png";
  if (inFolder && !known && !isLevelFileName(name)) return Form::kOther;
  if (content.size() > kMaxWorkFileBytes) refuse(path, ": is larger than the limit of 64 MB");
  if (content.empty()) refuse(path, ": is empty, or could not be read");
  const Form ofJson = json ? formOfJson(file) : Form::kOther;
  if (ofJson != Form::kWork && content.size() > kMaxModelBytes)
    refuse(path, ": is larger than the limit of 64 MB");
  if (json) return ofJson;
  // An ONNX file begins with its IR version, field 1.
  if (name.ends_with(".onnx") || content.starts_with('\x08')) return Form::kModel;
  if (content.starts_with("\x89PNG")) return name.starts_with("sprites") ? Form::kSprites : Form::kOther;
  return name == "corpus.lvl.gz" ? Form::kCorpus : Form::kLevels;
}

struct LevelsRead {
  const GameEntry* entry = nullptr;
  Alphabet alphabet;
  Samples samples;
};

class Reader {
 public:
  Reader(const Library& site, std::vector<SharedDocument> own, std::string currentGame)
      : site_(site), own_(std::move(own)), library_(site), currentGame_(std::move(currentGame)) {
    installAll(library_, own_);
  }

  Reading read(std::vector<OpenedFile> files) {
    std::vector<std::pair<Form, OpenedFile*>> sorted;
    for (OpenedFile& file : files) attempt(file, [&] { sorted.emplace_back(formOf(file), &file); });
    std::ranges::stable_sort(sorted, {}, [](const auto& each) { return each.first; });
    for (const auto& [form, file] : sorted) {
      if (refusedFolders_.contains(file->folder())) continue;
      if (form == Form::kOther && !file->folder().empty()) {
        skipped_.push_back(file->name());
        continue;
      }
      const bool read = attempt(*file, [&, kind = form, each = file] { readOne(kind, *each); });
      if (read) reading_.opened.push_back(file->name());
      if (!read && form == Form::kGame) refusedFolders_.insert(file->folder());
    }
    if (!skipped_.empty()) reading_.remarks.push_back(text("Skipped: ", join(skipped_, ", "), '.'));
    return std::move(reading_);
  }

 private:
  bool attempt(const OpenedFile& file, const std::function<void()>& work) {
    const auto complain = [&](const InputError& error) {
      reading_.complaints.emplace_back(error.what());
      if (lowerCase(file.name()) == "game.json") refusedFolders_.insert(file.folder());
    };
    try {
      work();
      return true;
    } catch (const NoLevelError& error) {
      if (file.folder().empty())
        complain(error);
      else
        skipped_.push_back(file.name());
    } catch (const InputError& error) {
      complain(error);
    }
    return false;
  }

  /// Refuses it, and changes nothing, unless it can be installed.
  void keep(Document document) {
    const auto shared = std::make_shared<const Document>(document);
    if (document.kind == Kind::kGame) {
      // New rules take the place of the visitor's old ones, which all else of that game was installed over.
      Library next = site_;
      next.install(shared);
      std::erase_if(own_, [&](const SharedDocument& other) { return other->key() == document.key(); });
      installAll(next, own_);
      library_ = std::move(next);
    } else if (!document.isOneLevel()) {
      library_.install(shared);
    }
    own_.push_back(shared);
    reading_.documents.push_back(std::move(document));
  }

  const GameEntry& gameFor(const OpenedFile& file) const {
    const auto ofFolder = gameOfFolder_.find(file.folder());
    const GameEntry* entry =
        library_.findGame(ofFolder == gameOfFolder_.end() ? currentGame_ : ofFolder->second);
    if (entry == nullptr) refuse(file.path, ": open the game's game.json first");
    return *entry;
  }

  void readOne(Form form, OpenedFile& file) {
    const std::string& path = file.path;
    switch (form) {
      case Form::kWork:
        return readWork(file);
      case Form::kGame: {
        const std::string game = parseGame(file.content, path).name;
        keep({Kind::kGame, game, "", path, file.content});
        gameOfFolder_[file.folder()] = game;
        return;
      }
      case Form::kModel: {
        const auto& [game, card] = readModel(file.content, path);
        if (!isName(card.id())) refuse(path, ": its card is damaged");
        return keep({Kind::kModel, game.name, text(card.id(), '.', contentHash(file.content)), file.name(),
                     std::move(file.content)});
      }
      case Form::kArt:
        return keep({Kind::kArt, gameFor(file).game->name, "", path, file.content});
      case Form::kSprites: {
        if (file.picture.pixels.empty())
          refuse(path, ": is damaged, or larger than the limit of 1 megapixel");
        const Game& game = *gameFor(file).game;
        return keep({Kind::kArt, game.name, "", path, sheetArtText(game, file.picture, path)});
      }
      case Form::kCorpus: {
        const GameEntry& entry = gameFor(file);
        if (entry.corpus.exists() && !entry.corpus.document() && gameOfFolder_.contains(file.folder()))
          return;
        const LoadedCorpus fitsTheRules(entry.definition, file.content, path);
        return keep({Kind::kCorpus, entry.game->name, "", path, std::move(file.content)});
      }
      case Form::kLegend:
        return keep({Kind::kLegend, "", "", file.name(), file.content});
      case Form::kLevels:
        return readLevels(file);
      case Form::kResults:
        return keep(namedByContent(Kind::kResults, "", parseResults(file.content, path).title, file.content));
      case Form::kLesson:
        return keep(namedByContent(Kind::kLesson, "", parseLesson(file.content, path).title, file.content));
      case Form::kOther:
        refuse(path, file.content.starts_with("\x89PNG")
                         ? ": is a picture, and the page opens only a game's sprites.png"
                         : ": is not a kind of file that the page opens");
    }
  }

  /// All is kept, even what cannot be used here: My work then says why.
  void readWork(const OpenedFile& file) {
    WorkFile work = parseWorkFile(file.content, file.path);
    try {
      parseLink(work.link);
    } catch (const InputError& error) {
      refuse(file.path, ": ", error.what());
    }
    reading_.link = work.link;
    std::ranges::move(work.documents, std::back_inserter(reading_.documents));
  }

  LevelsRead readAsBestGame(const OpenedFile& file, bool withLegend) const {
    LevelsRead best;
    std::tuple<bool, std::ptrdiff_t, bool, bool> bestFit;
    std::string complaint;
    const auto ofFolder = gameOfFolder_.find(file.folder());
    for (const GameEntry& entry : library_.games) {
      const Game& game = *entry.game;
      const bool besideItsGame = ofFolder != gameOfFolder_.end() && ofFolder->second == game.name;
      const bool current = ofFolder == gameOfFolder_.end() && game.name == currentGame_;
      try {
        Alphabet alphabet =
            withLegend && library_.legend ? library_.legend->alphabetFor(game) : game.alphabet();
        Samples read = readLevelFile(file.content, alphabet, file.path);
        const Level& first = read.front().level;
        const auto unchanged =
            std::ranges::count_if(alphabet.aliases, [](auto pair) { return pair.first == pair.second; });
        const std::tuple fit(besideItsGame, unchanged,
                             first.rows == game.rows && first.columns == game.columns, current);
        if (best.entry != nullptr && fit <= bestFit) continue;
        bestFit = fit;
        best = {&entry, std::move(alphabet), std::move(read)};
      } catch (const NoLevelError&) {
        if (complaint.empty() && &entry == &library_.games.back() && best.entry == nullptr) throw;
      } catch (const InputError& error) {
        if (current || besideItsGame || complaint.empty())
          complaint = text(error.what(), " (read as ", game.title, ')');
      }
    }
    if (best.entry != nullptr) return best;
    if (library_.legend && !withLegend) return readAsBestGame(file, true);
    refuse(complaint);
  }

  void readLevels(const OpenedFile& file) {
    const auto [entry, alphabet, samples] = readAsBestGame(file, false);
    const Game& game = *entry->game;
    const std::string changes = describeAliases(game, alphabet);
    const Level& first = samples.front().level;
    remarkOnce(text(
        "Levels were read as ", game.title,
        first.rows == game.rows ? "" : text(", whose own have ", game.rows, " rows, not ", first.rows), '.'));
    if (!changes.empty()) remarkOnce(text("The legend reads ", changes, '.'));
    const Document levels{Kind::kLevels, game.name, "file." + contentHash(file.content + changes),
                          file.name(), toText(samples)};
    if (std::ranges::any_of(samples, [&](const Sample& sample) { return lacksMarks(game, sample.level); }))
      reading_.unmarked.push_back(levels);
    keep(levels);
  }

  void remarkOnce(std::string remark) {
    if (std::ranges::count(reading_.remarks, remark) == 0) reading_.remarks.push_back(std::move(remark));
  }

  const Library& site_;
  std::vector<SharedDocument> own_;
  Library library_;
  std::string currentGame_;
  std::map<std::string, std::string> gameOfFolder_;
  std::set<std::string> refusedFolders_;
  std::vector<std::string> skipped_;
  Reading reading_;
};

}  // namespace

std::string OpenedFile::folder() const { return path.substr(0, path.rfind('/') + 1); }
std::string OpenedFile::name() const { return path.substr(path.rfind('/') + 1); }

Reading readFiles(const Library& site, std::vector<SharedDocument> own, std::string currentGame,
                  std::vector<OpenedFile> files) {
  return Reader(site, std::move(own), std::move(currentGame)).read(std::move(files));
}

std::map<std::string, std::string> installAll(Library& library, std::span<const SharedDocument> documents) {
  std::map<std::string, std::string> refused;
  for (const SharedDocument& document : documents) {
    try {
      library.install(document);
    } catch (const InputError& error) {
      refused[document->key()] = error.what();
    }
  }
  return refused;
}

}  // namespace tw
