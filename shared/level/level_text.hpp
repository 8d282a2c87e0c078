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

/// A level with the feature count that it was asked to have, if any.
struct Sample {
  Level level;
  std::optional<int> asked;

  bool operator==(const Sample&) const = default;
};

/// What the reader needs to know of a game.
struct Alphabet {
  std::string symbols;
  char start = '{';
  int usualRows = 0;
  std::vector<std::pair<char, char>> aliases;  // a legend's other symbols, each with the tile it is read as
};

/// Reads level text in pieces of any size, holding no more than two levels at a time.
class LevelReader {
 public:
  using Receiver = std::function<void(Sample&&)>;

  LevelReader(const Alphabet& alphabet, std::string_view source, Receiver receiver);
  void feed(std::string_view piece);
  /// Refuses a text that held no level.
  void finish();

 private:
  /// Rows that stand together, with no blank line among them.
  struct Block {
    Sample sample;
    std::int64_t line = 0;
    bool besideBlankLine = false;
  };
  struct Line {
    std::string content;
    std::int64_t number = 0;
    std::size_t indent = 0;
  };

  void readLine(std::string_view line);
  void readMeta(std::string_view json);
  void readRow(std::string_view row, std::int64_t number, std::size_t indent);
  bool couldBeTitle(std::string_view line) const;
  void endBlock();
  void emitHeld();

  Alphabet alphabet_;
  std::array<char, 256> symbolOf_{};  // 0 where a character is no tile
  std::string source_;
  Receiver receiver_;
  std::string unfinishedLine_;
  bool afterCarriageReturn_ = false;
  std::int64_t lineNumber_ = 0;
  std::optional<Line> title_;
  Block current_;
  Block held_;  // waits in case the next block is the rest of it
  bool anyLevel_ = false;
};

std::vector<Sample> readSamples(std::string_view content, const Alphabet& alphabet, std::string_view source);
std::vector<Level> readLevels(std::string_view content, const Alphabet& alphabet, std::string_view source);

std::vector<Level> levelsOf(std::vector<Sample> samples);

/// The rows alone.
std::string toText(const Level& level);
/// The rows, the request as a META line, any other META lines, and the closing `;`.
std::string toText(const Sample& sample, std::string_view metaLines = {});
std::string toText(std::span<const Level> levels);

}  // namespace tw
