// Level text: a character a tile, a line a row, and `;` or a blank line between levels. A line that
// starts with `META ` carries JSON. docs/formats.md lists the variations that are accepted.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "shared/level/level.hpp"

namespace tw {

/// A level with what it was asked to be, if anything.
struct Sample {
  Level level;
  std::optional<int> asked;  // the feature count
  std::string targets;       // for other measures, as in "path=38..42,jumps=3"
  std::string corpusNote;    // the JSON of a META line that names its model's corpus, if it was read with one

  bool operator==(const Sample&) const = default;
};

/// What the reader needs to know of a game.
struct Alphabet {
  std::string symbols;
  std::string starts = "{";  // the usual one first
  int usualRows = 0;
  std::vector<std::pair<char, char>> aliases;  // a legend's other symbols, each with the tile it is read as
  char goal = '}';
  char wall = 0;  // the tile of the whole border, in a game that has one
  int usualColumns = 0;
  char space = 0;  // the tile that a space stands for, in a game whose rows may be ragged
};

/// The JSON of the META line that closes a lone level in place of a `;`.
constexpr std::string_view kEndNote = R"({"type": "end"})";

/// For text that we stored. A user's file goes through readLevelFile.
std::vector<Sample> readSamples(std::string_view content, const Alphabet& alphabet, std::string_view source);
std::vector<Level> readLevels(std::string_view content, const Alphabet& alphabet, std::string_view source);

std::vector<Level> levelsOf(std::vector<Sample> samples);

/// The rows alone.
std::string toText(const Level& level);
/// The rows, the request as a META line, any other META lines, and the closing `;`.
std::string toText(const Sample& sample, std::string_view metaLines = {});
std::string toText(std::span<const Level> levels);
/// Each closed by a `;`, as we store them.
std::string toStoredText(std::span<const Sample> samples);
/// What `sample` prints, as LevelJoiner joins it.
std::string toText(std::span<const Sample> samples);

/// Level text for other programs, a level at a time. Each of several levels ends with a `;`. Sturgeon would
/// take that for a row, so a lone level ends with a META line, which also parts it from what follows.
class LevelJoiner {
 public:
  /// The text to write next.
  std::string add(const Sample& sample, std::string_view metaLines = {});
  std::string finish() const;

 private:
  std::int64_t count_ = 0;
};

}  // namespace tw
