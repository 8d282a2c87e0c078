// Every line of level text is a row, a title, a separator, a META line or an error. A line of tiles is a
// row. Whether another line is a title or a row with unknown tiles depends on the width of the level under
// it, so it waits for that. docs/formats.md lists what is accepted.
#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "shared/base/error.hpp"
#include "shared/level/level_text.hpp"

namespace tw {

/// A text that is empty or all prose, such as the notes in a folder of levels.
class NoLevelError : public InputError {
 public:
  using InputError::InputError;
};

/// Reads level text in pieces of any size, holding no more than two levels at a time.
class LevelReader {
 public:
  using Receiver = std::function<void(Sample&&)>;
  /// In what people put together, levels may lack the line between them. In what we stored, they never do.
  enum class Author : std::uint8_t { kUser, kProgram };

  LevelReader(const Alphabet& alphabet, std::string_view source, Receiver receiver,
              Author author = Author::kUser);
  void feed(std::string_view piece);
  /// Throws NoLevelError for a text that held no level.
  void finish();

 private:
  /// How a row is written; all rows of a block are written alike.
  struct Spelling {
    char delimiter = 0;
    std::size_t margin = 0;

    bool operator==(const Spelling&) const = default;
  };
  /// Rows that stand together, with no other line among them.
  struct Block {
    Sample sample;
    std::int64_t line = 0;
    Spelling spelling;
    std::string_view setOffBy;    // what parts it from other rows, if that leaves any doubt
    bool mayBeUnderline = false;  // of its first row
  };
  struct Line {
    std::string text;
    std::int64_t number = 0;
  };

  void readLine(std::string_view line);
  bool readSokobanLine(std::string_view line);
  void readOtherLine(std::string_view line);
  void readMeta(std::string_view json);
  bool appendPlainRow(std::string_view row);
  void readRow(std::string_view line, std::int64_t number);
  void appendTile(std::string_view character, const std::function<std::string()>& place,
                  std::string_view line);
  bool mayBeRule(std::string_view row) const;
  bool isHeading(std::size_t index, int columns) const;
  bool underlinesExactly(std::size_t index) const;
  void hold(std::string_view line);
  void settleHeading(int columns);
  void endBlock(std::string_view gap = "a blank line");
  void endLevel(bool closed);
  void emitHeld(bool closed);

  Alphabet alphabet_;
  std::array<char, 256> symbolOf_{};  // 0 where a character is no tile
  std::string source_;
  Receiver receiver_;
  Author author_;
  std::string unfinishedLine_;
  bool afterCarriageReturn_ = false;
  bool inRemark_ = false;  // under a .sok file's "Comment:"
  std::int64_t lineNumber_ = 0;
  std::int64_t lastRowNumber_ = -1;
  std::int64_t fences_ = 0;
  std::vector<Line> heading_;  // titles and rules, until the next row shows that they are
  Block current_;
  Block held_;            // waits in case the next block is the rest of it
  std::string_view gap_;  // what ended the held block
};

}  // namespace tw
