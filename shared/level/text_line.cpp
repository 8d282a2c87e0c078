#include "shared/level/text_line.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <set>

#include "shared/base/text.hpp"

namespace tw {
namespace {

constexpr auto kNone = std::string_view::npos;

bool isSymbol(char symbol, const Alphabet& alphabet) {
  return alphabet.symbols.find(symbol) != kNone ||
         std::ranges::count(alphabet.aliases, symbol, &std::pair<char, char>::first) > 0;
}

bool isDigit(std::string_view character) { return character[0] >= '0' && character[0] <= '9'; }

/// A letter or digit. Beyond ASCII that is all but U+2000 to U+2FFF and the emoji, which people draw with.
bool isWordCharacter(std::string_view character) {
  const auto lead = static_cast<unsigned char>(character[0]);
  if (lead < 0x80) return std::isalnum(lead) != 0;
  return (character.size() != 3 || lead != 0xe2) && !character.starts_with("\xf0\x9f");
}

/// Mostly letters and digits, and without the runs of one symbol that rows have.
bool isWord(std::string_view token) {
  std::vector<std::string_view> characters = charactersOf(token);
  // Ornaments, as in ===Level===, are passed over where what they frame is varied enough for a word.
  const auto first = std::ranges::find_if(characters, isWordCharacter);
  const auto end = std::find_if(characters.rbegin(), std::reverse_iterator(first), isWordCharacter).base();
  if (std::set<std::string_view>(first, end).size() >= 4)
    characters = std::vector<std::string_view>(first, end);
  for (std::size_t i = 2; i < characters.size(); ++i) {
    if (characters[i] == characters[i - 1] && characters[i] == characters[i - 2] && !isDigit(characters[i]))
      return false;
  }
  const auto letters = std::ranges::count_if(characters, isWordCharacter);
  return 2 * letters + (isWordCharacter(characters.front()) ? 1 : 0) > std::ssize(characters);
}

std::vector<std::string_view> tokensOf(std::string_view line) {
  std::vector<std::string_view> tokens;
  while (!(line = trimmed(line)).empty()) {
    tokens.push_back(line.substr(0, line.find(' ')));
    line.remove_prefix(tokens.back().size());
  }
  return tokens;
}

/// Whether these parts are as many as a row has, and at least half of them tiles.
bool fillsRow(const auto& parts, const Alphabet& alphabet, int columns) {
  const auto tile = [&](std::string_view part) { return isTile(part, alphabet); };
  return std::ssize(parts) == columns && 2 * std::ranges::count_if(parts, tile) >= columns;
}

}  // namespace

std::vector<std::string> splitAt(std::string_view line, char delimiter, bool withQuotes) {
  std::vector<std::string> texts(1);
  bool quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const bool quote = withQuotes && line[i] == '"';
    if (quote && quoted && line.substr(i + 1).starts_with('"')) {
      texts.back() += line[++i];
    } else if (quote && (quoted || trimmed(texts.back()).empty())) {
      quoted = !quoted;
    } else if (line[i] == delimiter && !quoted) {
      texts.emplace_back();
    } else {
      texts.back() += line[i];
    }
  }
  for (std::string& cell : texts) cell = std::string(visiblePart(cell));
  return texts;
}

std::vector<std::string_view> charactersOf(std::string_view line) {
  std::vector<std::string_view> characters;
  while (!line.empty()) {
    std::size_t size = 1;
    while ((line[0] & 0xc0) == 0xc0 && size < line.size() && (line[size] & 0xc0) == 0x80) ++size;
    characters.push_back(line.substr(0, size));
    line.remove_prefix(size);
  }
  return characters;
}

std::string_view visiblePart(std::string_view line) {
  // After the ASCII ones: a no-break space, a zero-width space and a byte-order mark.
  constexpr std::array<std::string_view, 7> kUnseen{" ",        "\t",           "\f",          "\x1a",
                                                    "\xc2\xa0", "\xe2\x80\x8b", "\xef\xbb\xbf"};
  const auto shows = [](char byte) { return byte > ' ' && byte < 0x7f; };
  for (std::size_t before = 0; line.size() != before && !line.empty();) {
    if (shows(line.front()) && shows(line.back())) break;
    before = line.size();
    for (const std::string_view unseen : kUnseen) {
      if (line.starts_with(unseen)) line.remove_prefix(unseen.size());
      if (line.ends_with(unseen)) line.remove_suffix(unseen.size());
    }
  }
  return line;
}

std::optional<Cells> splitIntoCells(std::string_view line, const Alphabet& alphabet) {
  const std::string_view content = visiblePart(line);
  const bool withQuotes = !isSymbol('"', alphabet);
  Cells cells;
  for (const char delimiter : {'\t', ',', ';', '|'}) {
    if (isSymbol(delimiter, alphabet) || content.find(delimiter) == kNone) continue;
    // The other delimiters may stand inside a cell, but the true one makes the most cells.
    std::vector<std::string> texts = splitAt(line, delimiter, withQuotes);
    if (texts.size() > cells.texts.size()) cells = {delimiter, 0, std::move(texts)};
  }
  if (cells.texts.empty() && withQuotes && content.starts_with('"') && content.ends_with('"'))
    cells = {',', 0, splitAt(content, ',', true)};
  if (cells.texts.empty()) {
    cells = {' ', 0, splitAt(content, ' ', false)};
    const auto single = [](const std::string& cell) { return charactersOf(cell).size() == 1; };
    if (cells.texts.size() == 1 || !std::ranges::all_of(cells.texts, single)) return std::nullopt;
  }
  while (!cells.texts.empty() && cells.texts.back().empty()) cells.texts.pop_back();
  const auto first = std::ranges::find_if(cells.texts, [](const std::string& cell) { return !cell.empty(); });
  cells.margin = first - cells.texts.begin();
  cells.texts.erase(cells.texts.begin(), first);
  return cells;
}

bool isTile(std::string_view character, const Alphabet& alphabet) {
  if (character.size() != 1) return false;
  const auto byte = static_cast<unsigned char>(character[0]);
  return isSymbol(static_cast<char>(std::tolower(byte)), alphabet) ||
         isSymbol(static_cast<char>(std::toupper(byte)), alphabet);
}

bool isRule(std::string_view line) {
  for (const std::string_view stroke : {"-", "=", "_", "*", "~", "#", "—", "─", "═"}) {
    std::string_view rest = line;
    while (rest.starts_with(stroke)) rest.remove_prefix(stroke.size());
    if (rest.empty()) return line.size() >= 3 * stroke.size();
  }
  return false;
}

bool isComment(std::string_view line) {
  const std::size_t space = line.find_first_not_of(line.starts_with("//") ? '/' : '#');
  // A row that is walled with # and has spaces for floor also ends with one.
  return space != 0 && space != kNone && line[space] == ' ' && !line.ends_with('#');
}

bool isTitle(std::string_view line, const Alphabet& alphabet, int columns) {
  if (const auto cells = splitIntoCells(line, alphabet)) {
    const auto single = [](const std::string& cell) { return cell.size() <= 1; };
    const bool allSingle = std::ssize(cells->texts) == columns && std::ranges::all_of(cells->texts, single);
    if (allSingle || fillsRow(cells->texts, alphabet, columns)) return false;
  }
  if (isComment(line)) return true;
  const std::vector<std::string_view> characters = charactersOf(line);
  std::set<std::string_view> foreign;
  for (const std::string_view character : characters) {
    if (isWordCharacter(character) && !isTile(character, alphabet)) foreign.insert(character);
  }
  // One Latin letter, over and over, is an unknown tile.
  if (foreign.empty() || (foreign.size() == 1 && foreign.begin()->size() == 1 && !isDigit(*foreign.begin())))
    return false;
  const std::vector<std::string_view> tokens = tokensOf(line);
  const auto rowWithRemark = [&](std::string_view token) {
    return fillsRow(charactersOf(token), alphabet, columns);
  };
  if (std::ranges::none_of(tokens, isWord) || std::ranges::any_of(tokens, rowWithRemark)) return false;
  return std::ssize(characters) != columns ||
         (tokens.size() > 1 && foreign.size() >= 3 && !fillsRow(characters, alphabet, columns));
}

}  // namespace tw
