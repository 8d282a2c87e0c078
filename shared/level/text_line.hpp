// What one line of level text is, apart from the lines round it.
#pragma once

#include "shared/level/level_text.hpp"

namespace tw {

/// The characters of UTF-8 text, each as its bytes.
std::vector<std::string_view> charactersOf(std::string_view line);
/// Without spaces, or other characters that do not show, at either end.
std::string_view visiblePart(std::string_view line);

/// The visible part of each cell. Quotes are read by RFC 4180, within one line.
std::vector<std::string> splitAt(std::string_view line, char delimiter, bool withQuotes);

/// A line as a spreadsheet writes it, or with one space between every two tiles.
struct Cells {
  char delimiter = 0;
  std::size_t margin = 0;          // the empty cells on the left
  std::vector<std::string> texts;  // unquoted, from the first that is not empty to the last
};

/// Nothing if the line has no delimiter and no quotes. A symbol of the alphabet is neither.
std::optional<Cells> splitIntoCells(std::string_view line, const Alphabet& alphabet);

/// Whether this is one character that the alphabet reads, in either case.
bool isTile(std::string_view character, const Alphabet& alphabet);
/// Three or more of one character, such as ===== or -----.
bool isRule(std::string_view line);
/// "# Level 1" or "// Level 1".
bool isComment(std::string_view line);
/// Whether a line is words, in any script, and cannot be a row with unknown tiles of a level that is
/// `columns` wide. With no level in sight, `columns` is 0.
bool isTitle(std::string_view line, const Alphabet& alphabet, int columns);

}  // namespace tw
