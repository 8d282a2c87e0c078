#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

#include "native/cli/everyday/commands.hpp"
#include "native/io/library.hpp"
#include "native/io/progress.hpp"

namespace tw {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kHeading =
    R"(// Edit this file and example.lvl, then drop their folder on the page. With a "recipe", `tilewright make`
// trains a model for it.
// For a look of your own, add sprites.png: one row of squares, in the order of "tiles". It takes the
// place of art.json. With neither file, each tile is a plain block.
)";

const std::map<std::string, std::vector<std::string_view>> kComments{
    {"name", {"The name goes into links: lower-case letters, digits and hyphens. The title is any text."}},
    {"rows", {"The size of a generated level, each from 4 to 128. The example may be of another size."}},
    {"tiles",
     {"One character each; the first is the empty tile. A tile is solid unless it is \"open\", or one of",
      "\"hazard\", \"platform\", \"ladder\", \"rope\", \"pickup\", \"enemy\" and \"target\". A solid one can "
      "be a",
      "\"spring\", a \"crate\", \"diggable\" or \"lockedBy\" a key. \"neverAtEdge\" keeps a tile off an "
      "edge."}},
    {"wall", {"The tile that the whole border must be. Remove this for a level with open edges."}},
    {"start", {"\"columns\" are the first and last, from 0, in which a generated level has it."}},
    {"moves",
     {"A level is playable when these can win it. Steps are [row, column] from where the move begins,",
      "row -1 being up, and each must be open. \"needs\": \"ground\" allows it only from on top of "
      "something.",
      "\"stopAnywhere\": it may end at any step. \"mirror\": also to the left."}},
    {"physics", {"Tiles a second, and tiles high. The moves follow from these."}},
    {"measures", {"What is measured of each level, and can be asked for."}},
    {"variety", {"When `sample --varied` takes two levels to be alike."}},
    {"recipe",
     {R"(How `make` makes a corpus. "classes" are the counts to learn. "patterns" are what is taken from the)",
      R"(example: each "3x3" window, or, more freely, "pairs" of neighbours. With "keepRows": true, they stay)",
      R"(in the rows where the example has them. Without "classes", "search" makes the corpus.)",
      R"("targets" are the measures that the model learns to aim for.)"}}};

/// On one line, spaced as a person would.
std::string inlined(const Json& value) {
  if (!value.is_structured()) return value.dump();
  std::vector<std::string> parts;
  for (const auto& [key, member] : value.items()) {
    parts.push_back((value.is_object() ? Json(key).dump() + ": " : "") + inlined(member));
  }
  return value.is_object() ? text("{ ", join(parts, ", "), " }") : text('[', join(parts, ", "), ']');
}

std::string commented(const Json& game) {
  std::vector<std::string> members;
  for (const auto& [key, value] : game.items()) {
    std::string member;
    if (const auto lines = kComments.find(key); lines != kComments.end() && game["version"] == kGameVersion) {
      member = text("\n  // ", join(lines->second, "\n  // "), '\n');
    }
    member += text("  \"", key, "\": ");
    if (!value.is_array()) {
      members.push_back(member + inlined(value));
      continue;
    }
    std::vector<std::string> items;
    for (const Json& item : value) items.push_back(inlined(item));
    members.push_back(text(member, "[\n    ", join(items, ",\n    "), "\n  ]"));
  }
  return text(kHeading, "{\n", join(members, ",\n"), "\n}\n");
}

/// A folder's name as a game's, which must not be that of a built-in one.
std::string nameFrom(std::string_view title) {
  std::string name;
  for (const unsigned char letter : title) {
    if (std::isalnum(letter) != 0)
      name += static_cast<char>(std::tolower(letter));
    else if (!name.empty() && name.back() != '-')
      name += '-';
  }
  if (name.ends_with('-')) name.pop_back();
  if (name.empty()) return "my-game";
  return std::ranges::count(builtInGames(), name) > 0 ? "my-" + name : name;
}

class New : public Command {
  Path folder_;
  std::string from_ = "mario";

 public:
  Usage usage() override {
    return {"new",
            "Start a game of your own from a copy of another",
            "tilewright new my-game --from cave",
            {{"folder", &folder_, "A new or empty folder", true},
             {"--from", &from_, "A built-in game with an example, such as meadow or tower, or a folder"}}};
  }

  void run() override {
    if (fs::exists(folder_) && !(fs::is_directory(folder_) && fs::is_empty(folder_))) {
      refuse(folder_.string(), ": already exists, so it was left alone; name a new folder");
    }
    const GameFolder source(from_);
    if (!fs::exists(source.example())) refuse(source.game.title, " has no example.lvl to start from");
    Files files{{folder_ / "game.json", commented(renamed(source))}};
    for (const char* name : {"example.lvl", "art.json", "sprites.png"}) {
      if (fs::exists(source.path / name))
        files[folder_ / name] = readFile(source.path / name, kMaxDocumentBytes);
    }
    writeFiles(files);
    tell(text("Wrote ", folder_.string(), ". Edit its game.json and example.lvl, then ",
              source.recipe.classes.empty() && !source.recipe.search
                  ? "drop it on the page, or name it in `tilewright check`."
                  : "run `tilewright make` on it."));
  }

 private:
  Json renamed(const GameFolder& source) const {
    Json game = Field::parse(source.document, "game.json").json();
    const std::string title = fs::absolute(folder_ / "").lexically_normal().parent_path().filename();
    game["name"] = nameFrom(title);
    game["title"] = Json::parse(jsonString(title));
    // These are true of the source, or tuned to its example, and would work against another.
    for (const char* key : {"summary", "note"}) game.erase(key);
    Json& recipe = game.contains("recipe") ? game["recipe"] : game;
    for (const char* key : {"lstm", "meanCounts"}) recipe.erase(key);
    for (Json& tile : game["tiles"]) tile.erase("meanCount");
    return game;
  }
};

}  // namespace

std::shared_ptr<Command> newCommand() { return std::make_shared<New>(); }

}  // namespace tw
