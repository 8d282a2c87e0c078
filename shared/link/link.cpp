#include "shared/link/link.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "shared/base/bytes.hpp"
#include "shared/link/packing.hpp"

namespace tw {
namespace {

constexpr int kVersion = 1;
constexpr std::uint32_t kLargestIndex = 1000000000;  // leaves room to add to it

/// Long text, which travels compressed. Other strings are names.
template <typename String>
struct Packed {
  String& value;
  bool operator==(const Packed& other) const { return value == other.value; }
};
template <typename String>
Packed(String&) -> Packed<String>;

/// Measures with their values, which have a colon for each equals sign.
template <typename String>
struct Asking {
  String& value;
  bool operator==(const Asking& other) const { return value == other.value; }
};
template <typename String>
Asking(String&) -> Asking<String>;

/// Calls `visit(key, shown, member)` for every setting, where `member` picks it out of a state and
/// `shown` says whether it matters to this state's page. A level keeps the gallery that it came from.
void forEachSetting(const AppState& state, const auto& visit) {
  const bool gallery = state.page == Page::kGallery;
  const bool level = state.page == Page::kLevel;
  const bool compare = state.page == Page::kCompare;
  const bool results = state.page == Page::kResults;
  const bool browsing = gallery || level;
  const bool map = state.page == Page::kMap;
  const bool endless = state.page == Page::kEndless;
  // NOLINTBEGIN(bugprone-macro-parentheses): the arguments are member paths
#define MEMBER(path) [](auto& s) -> auto& { return s.path; }
#define BY_PAGE(ofLevel, ofGallery) \
  [](auto& s) -> auto& { return s.page == Page::kLevel ? s.ofLevel : s.ofGallery; }
  // NOLINTEND(bugprone-macro-parentheses)
  visit("page", true, MEMBER(page));
  visit("game", true, MEMBER(game));
  visit("source", browsing || map || endless, MEMBER(source));
  visit("seed", browsing || compare || map || endless, MEMBER(request.seed));
  visit("features", browsing || compare, MEMBER(request.features));
  visit("temperature", browsing || compare || map, MEMBER(request.temperature));
  visit("width", browsing, MEMBER(request.columns));
  visit("height", browsing, MEMBER(request.rows));
  visit("ask", browsing || compare, [](auto& s) { return Asking{s.request.asks}; });
  visit("curve", browsing, [](auto& s) { return Asking{s.request.curve}; });
  visit("keep", browsing, BY_PAGE(editing.keep, request.keep));
  visit("anyCount", gallery, MEMBER(request.anyCount));
  visit("latent", browsing, BY_PAGE(editing.latent.vector, request.latent));
  visit("paths", true, MEMBER(paths));
  visit("show", browsing, MEMBER(filter.show));
  visit("count", browsing, MEMBER(filter.count));
  visit("measure", browsing, MEMBER(filter.measure));
  visit("least", browsing, MEMBER(filter.least));
  visit("most", browsing, MEMBER(filter.most));
  visit("sort", browsing, MEMBER(filter.sort));
  visit("descending", browsing, MEMBER(filter.descending));
  visit("varied", browsing, MEMBER(filter.varied));
  visit("top", browsing, MEMBER(top));
  visit("level", level, MEMBER(editing.level));
  visit("asked", level, MEMBER(editing.asked));
  visit("before", level, MEMBER(editing.before));
  visit("draw", level, MEMBER(editing.number));
  visit("wanted", level, MEMBER(editing.wanted));
  visit("walkTo", level, MEMBER(editing.latent.walkTo));
  visit("walk", level, MEMBER(editing.latent.walk));
  visit("moved", level, MEMBER(editing.latent.moved));
  visit("zoom", level, MEMBER(editing.zoom));
  visit("playing", level || endless, MEMBER(match.playing));
  visit("racers", level, MEMBER(match.racers));
  visit("episode", level && !state.match.racers.empty(), MEMBER(match.episode));
  visit("runs", level || endless, [](auto& s) { return Packed{s.match.runs}; });
  visit("moves", level, MEMBER(match.moves));
  visit("pausedAt", level, MEMBER(match.pausedAt));
  visit("compared", compare, MEMBER(compared));
  visit("samples", compare, MEMBER(samples));
  visit("counts", compare, MEMBER(counts));
  visit("x", compare, MEMBER(x));
  visit("y", compare, MEMBER(y));
  visit("picked", compare, MEMBER(picked));
  visit("bin", compare, MEMBER(bin));
  visit("across", map, MEMBER(across));
  visit("up", map, MEMBER(up));
  visit("results", results, MEMBER(results));
  visit("group", results, MEMBER(group));
  visit("arm", results, MEMBER(arm));
  visit("run", results && state.arm, MEMBER(run));
  visit("test", results && state.arm, MEMBER(test));
  visit("stage", results && state.arm, MEMBER(stage));
  visit("lesson", true, MEMBER(lesson));
  visit("step", state.inLesson(), MEMBER(step));
  visit("games", true, MEMBER(choosingGame));
  visit("presenting", true, MEMBER(presenting));
  visit("controls", true, MEMBER(controls));
  visit("with", true, MEMBER(attached));
#undef BY_PAGE
#undef MEMBER
}

std::vector<std::string_view> namesOf(Page /*tag*/) {
  return {"gallery", "level", "compare", "results", "lessons", "work", "map", "endless"};
}
std::vector<std::string_view> namesOf(Show /*tag*/) { return {"usable", "all", "failed", "unplayable"}; }
template <typename T>
concept Enum = std::is_enum_v<T>;

std::string written(const std::string& name) { return name; }
std::string written(Packed<const std::string> packed) { return pack(packed.value); }
std::string written(Asking<const std::string> asking) {
  std::string words = asking.value;
  std::ranges::replace(words, '=', ':');
  return words;
}
std::string written(const Level& level) { return pack(toText(level)); }
std::string written(const std::vector<Document>& documents) { return pack(joinDocuments(documents)); }
std::string written(std::integral auto number) { return text(static_cast<std::int64_t>(number)); }
std::string written(float number) { return fixed(number, 2); }
std::string written(Enum auto choice) { return text(namesOf(choice)[static_cast<int>(choice)]); }
template <typename T>
std::string written(const std::optional<T>& value) {
  return value ? written(*value) : "";
}
template <typename T>
std::string written(const std::vector<T>& values) {
  std::vector<std::string> parts;
  for (const T& value : values) parts.push_back(written(value));
  return join(parts, "_");
}

void read(std::string_view value, std::string& name) {
  name = lowerCase(value);
  if (!isName(name)) refuse("is not a name");
}
void read(std::string_view value, std::vector<Document>& documents) {
  documents = splitDocuments(unpack(value, kMaxUnpackedBytes));
}
void read(std::string_view value, Packed<std::string> packed) {
  packed.value = unpack(value, kMaxUnpackedBytes);
}
void read(std::string_view value, Asking<std::string> asking) {
  std::string& words = asking.value = lowerCase(value);
  // Some programs spell these out.
  for (const auto& [code, sign] : {std::pair{"%3a", ":"}, {"%3d", ":"}, {"%2c", ","}}) {
    for (std::size_t at = 0; (at = words.find(code)) != std::string::npos;) words.replace(at, 3, sign);
  }
  std::ranges::replace(words, ':', '=');
  if (words.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.,=") != std::string::npos)
    refuse("is not like path:40,jumps:2..4");
}
void read(std::string_view value, Level& level) {
  // The game is not known yet, so any symbol passes here; the page checks them against the game.
  Alphabet any;
  for (char symbol = '!'; symbol <= '~'; ++symbol) any.symbols += symbol;
  level = readLevels(unpack(value, kMaxUnpackedBytes), any, "its level").front();
}
template <std::integral T>
void read(std::string_view value, T& number) {
  std::uint32_t parsed = 0;
  const auto [stop, error] = std::from_chars(value.data(), value.data() + value.size(), parsed);
  if (error != std::errc() || stop != value.data() + value.size() ||
      parsed > std::min<std::uint32_t>(std::numeric_limits<T>::max(),
                                       std::is_signed_v<T> ? kLargestIndex : UINT32_MAX)) {
    refuse("is not a whole number in range");
  }
  number = static_cast<T>(parsed);
}
void read(std::string_view value, float& number) {
  const std::string digits(value);
  char* stop = nullptr;
  number = std::strtof(digits.c_str(), &stop);
  if (digits.empty() || *stop != '\0' || !(std::abs(number) <= 1e6F)) refuse("is not a number in range");
}
template <Enum T>
void read(std::string_view value, T& choice) {
  const auto names = namesOf(choice);
  const auto found = std::ranges::find(names, lowerCase(value));
  if (found == names.end()) refuse("must be one of: ", join(names, ", "));
  choice = static_cast<T>(found - names.begin());
}
template <typename T>
void read(std::string_view value, std::optional<T>& target) {
  read(value, target.emplace());
}
template <typename T>
void read(std::string_view value, std::vector<T>& values) {
  for (const std::string_view part : split(value, '_')) {
    if (part.empty()) refuse("has an empty item");
    read(part, values.emplace_back());
  }
}

/// Links of release 0.1 had a setting for each kind of document that they could carry.
void attachOlderDocument(AppState& state, std::string_view key, std::string_view packed) {
  const auto attach = [&](Document::Kind kind, std::string game, std::string title) {
    return state.attached
        .emplace_back(
            namedByContent(kind, std::move(game), std::move(title), unpack(packed, kMaxUnpackedBytes)))
        .name;
  };
  if (key == "ownResults") state.results = attach(Document::Kind::kResults, "", "");
  if (key == "ownLesson") state.lesson = attach(Document::Kind::kLesson, "", "");
  if (key == "linked" && state.source == "linked")
    state.source = attach(Document::Kind::kLevels, state.game, "Levels in this link");
}

/// Without the spaces that copying adds, which an address bar spells out.
std::string_view withoutSpaces(std::string_view link) {
  for (link = trimmed(link); link.ends_with("%20") || link.ends_with("%09") || link.ends_with("%0A");)
    link = trimmed(link.substr(0, link.size() - 3));
  return link;
}

}  // namespace

std::string toSettings(const AppState& state) {
  const AppState usual;
  std::vector<std::string> settings;
  forEachSetting(state, [&](std::string_view key, bool shown, const auto& member) {
    if (shown && member(state) != member(usual)) settings.push_back(text(key, '=', written(member(state))));
  });
  return join(settings, "&");
}

AppState parseSettings(std::string_view settings) {
  std::map<std::string_view, std::string_view> given;
  for (const std::string_view setting : split(withoutSpaces(settings), '&')) {
    if (setting.empty()) continue;
    const std::size_t equals = std::min(setting.find('='), setting.size());
    given[setting.substr(0, equals)] = setting.substr(std::min(equals + 1, setting.size()));
  }
  AppState state;
  std::vector<std::string_view> known;
  const auto take = [&](std::string_view key, const std::function<void(std::string_view)>& use) {
    const auto setting = given.extract(key);
    try {
      if (setting) use(setting.mapped());
    } catch (const InputError& error) {
      refuse("the setting '", key, "': ", error.what());
    }
  };
  forEachSetting(state, [&](std::string_view key, bool /*shown*/, const auto& member) {
    known.push_back(key);
    take(key, [&](std::string_view value) { read(value, member(state)); });
  });
  for (const std::string_view key : {"linked", "ownResults", "ownLesson"})
    take(key, [&](std::string_view value) { attachOlderDocument(state, key, value); });
  if (!given.empty()) {
    const std::string_view key = given.begin()->first.substr(0, 40);
    refuse("the setting '", key, "' is unknown to this version of Tilewright",
           suggestion(key, join(known, " ")));
  }
  state.request.raw = state.filter.show != Show::kUsable;
  return state;
}

std::string toLink(const AppState& state) {
  const std::string settings = toSettings(state);
  return text("#v", kVersion, '-', contentHash(settings), settings.empty() ? "" : "&", settings);
}

AppState parseLink(std::string_view fragment) {
  fragment = withoutSpaces(fragment);
  if (fragment.empty()) return {};
  const std::string_view head = fragment.substr(0, fragment.find('&'));
  const bool typed = !head.starts_with("#v") || head.starts_with("#varied=");
  const std::string_view settings = fragment.substr(std::min(typed ? 1 : head.size() + 1, fragment.size()));
  int version = 0;
  if (!typed) std::from_chars(head.data() + 2, head.data() + head.size(), version);
  if (version > kVersion) {
    refuse("This link is of format version ", version, ", from a newer Tilewright; this one reads version ",
           kVersion, '.');
  }
  if (!typed && head != text("#v", kVersion, '-', contentHash(settings))) {
    refuse("This link is cut off or damaged. Ask for it again, and check that all of it is copied.");
  }
  try {
    return parseSettings(settings);
  } catch (const InputError& error) {
    refuse("This link cannot be opened: ", error.what());
  }
}

}  // namespace tw
