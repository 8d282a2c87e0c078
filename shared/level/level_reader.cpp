#include "shared/level/level_reader.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <utility>

#include "shared/base/json.hpp"
#include "shared/level/stacked_levels.hpp"
#include "shared/level/text_line.hpp"

namespace tw {
namespace {

constexpr std::size_t kMaxLineBytes = 16 << 20;        // Sturgeon's META lines run to megabytes
constexpr std::size_t kMaxRowBytes = 5 * kMaxColumns;  // each tile in quotes, with a comma and a space
constexpr std::size_t kMaxHeadingLines = 1000;
constexpr std::string_view kMeta = "META ";

std::string describe(std::string_view character) {
  const auto byte = static_cast<unsigned char>(character[0]);
  if (byte == ' ' || byte == '\t') return byte == ' ' ? "a space" : "a tab";
  if (character.size() == 1 && std::isprint(byte) == 0)
    return text("byte ", static_cast<int>(byte), " (not plain text)");
  return text('\'', character.substr(0, 40), '\'');
}

unsigned char otherCase(unsigned char letter) {
  return std::islower(letter) != 0 ? std::toupper(letter) : std::tolower(letter);
}

int widthOf(std::string_view line) { return static_cast<int>(charactersOf(visiblePart(line)).size()); }

/// Too far apart for one to be a mistyped row of the other's level.
bool farApart(int width, int columns) { return std::abs(width - columns) > 2; }

bool holds(const Level& level, std::string_view symbols) {
  return level.tiles.find_first_of(symbols) != std::string::npos;
}

/// "Title: First steps", which a .sok file has under each level.
bool isProperty(std::string_view line) {
  const std::string_view key = line.substr(0, line.find(':'));
  return key.size() > 1 && key.size() < line.size() &&
         std::isalpha(static_cast<unsigned char>(key[0])) != 0 &&
         std::ranges::all_of(
             key, [](unsigned char c) { return std::isalpha(c) != 0 || c == '-' || c == ' '; });
}

[[noreturn]] void refuseSize(std::string_view source, std::int64_t line) {
  refuse(source, ':', line, ": the level is past the limit of ", kMaxRows, " rows by ", kMaxColumns,
         " columns; is a ';' line missing between levels?");
}

}  // namespace

LevelReader::LevelReader(const Alphabet& alphabet, std::string_view source, Receiver receiver, Author author)
    : alphabet_(alphabet), source_(source), receiver_(std::move(receiver)), author_(author) {
  for (const unsigned char symbol : alphabet.symbols) symbolOf_[symbol] = static_cast<char>(symbol);
  for (const unsigned char blank : {' ', '_'}) {
    if (symbolOf_[blank] == 0) symbolOf_[blank] = alphabet.space;
  }
  for (const auto& [symbol, tile] : alphabet.aliases) symbolOf_[static_cast<unsigned char>(symbol)] = tile;
}

void LevelReader::feed(std::string_view piece) {
  while (!piece.empty()) {
    if (std::exchange(afterCarriageReturn_, false) && piece.front() == '\n') piece.remove_prefix(1);
    const auto end = std::ranges::find_if(piece, [](char c) { return c == '\n' || c == '\r'; });
    const std::string_view line(piece.begin(), end);
    if (unfinishedLine_.size() + line.size() > kMaxLineBytes) {
      refuse(source_, ':', lineNumber_ + 1, ": the line is longer than the limit of 16 MB");
    }
    if (end == piece.end()) {
      unfinishedLine_ += line;
      return;
    }
    afterCarriageReturn_ = *end == '\r';
    if (++lineNumber_ == 1 && isUtf16(unfinishedLine_.empty() ? line : unfinishedLine_))
      refuse(source_, ": is UTF-16 text; save it as UTF-8");
    readLine(unfinishedLine_.empty() ? line : std::string_view(unfinishedLine_ += line));
    unfinishedLine_.clear();
    piece.remove_prefix(line.size() + 1);
  }
}

void LevelReader::finish() {
  if (!unfinishedLine_.empty()) feed("\n");
  if (lastRowNumber_ < 0) {
    const auto prose = [](const Line& line) {
      return trimmed(line.text).find(' ') != std::string_view::npos;
    };
    if (heading_.size() <= 1 || std::ranges::any_of(heading_, prose))
      throw NoLevelError(text(source_, ": holds no level", heading_.empty() ? "" : ", only text"));
  }
  endLevel(false);
}

void LevelReader::readLine(std::string_view line) {
  const std::string_view content = visiblePart(line);
  if (alphabet_.space != 0 && readSokobanLine(line)) return;
  if (content.empty()) return endBlock();
  // Words may follow the separator, as in "; level 2", but not cells.
  if (content[0] == ';' && content.rfind(';') == 0 && (content.size() == 1 || content[1] == ' '))
    return endLevel(true);
  if (content.starts_with(kMeta)) return readMeta(content.substr(kMeta.size()));
  if (line.size() > kMaxRowBytes && content.size() > kMaxRowBytes) refuseSize(source_, lineNumber_);
  if (mayBeRule(content)) return hold(line);
  if (!heading_.empty() || !appendPlainRow(content))
    readOtherLine(line.size() > kMaxRowBytes ? content : line);
}

/// Takes the lines that only Sokoban's files have, and leaves the rest to be read as in any game.
bool LevelReader::readSokobanLine(std::string_view line) {
  Level& level = current_.sample.level;
  const std::string_view content = visiblePart(line);
  const std::string lower = lowerCase(content.substr(0, 12));
  const bool inRemark = inRemark_ && !content.empty();
  inRemark_ = (inRemark || lower == "comment:") && !lower.starts_with("comment-end");
  const bool hasWords = std::ranges::any_of(content, [](unsigned char c) { return std::isalpha(c) != 0; });
  const bool remark = content.starts_with(';') && (hasWords || content.rfind(';') == 0);
  if (inRemark || remark || (isProperty(content) && !content.starts_with(kMeta))) {
    heading_.clear();
    endLevel(true);
    return true;
  }
  const bool emptyRow = content.empty() && level.rows > 0 && level.rows < alphabet_.usualRows &&
                        std::ssize(line) == level.columns;
  if (content.empty() ? !emptyRow
                      : (level.rows == 0 && mayBeRule(content)) || current_.spelling != Spelling())
    return false;
  // Leading spaces are tiles. So are trailing ones, but editors drop them, and short rows are filled anyway.
  const std::string_view before = line.substr(0, content.empty() ? 0 : content.data() - line.data());
  std::string row = std::string(std::ranges::count(before, ' '), ' ').append(content);
  if (row.size() < line.size() && std::ssize(line) <= alphabet_.usualColumns) row.resize(line.size(), ' ');
  for (char& symbol : row) {
    symbol = symbolOf_[static_cast<unsigned char>(symbol)];
    if (symbol == 0) return false;
  }
  settleHeading(static_cast<int>(row.size()));
  if (std::ssize(row) > kMaxColumns || level.rows == kMaxRows) refuseSize(source_, lineNumber_);
  if (level.rows == 0) current_.line = lineNumber_;
  if (const int columns = static_cast<int>(row.size()); columns > level.columns) {
    Level wider = Level::filled(level.rows, columns, alphabet_.space);
    for (int r = 0; r < level.rows; ++r) std::ranges::copy(level.row(r), &wider[{r, 0}]);
    level = std::move(wider);
  }
  row.resize(level.columns, alphabet_.space);
  level.tiles += row;
  ++level.rows;
  lastRowNumber_ = lineNumber_;
  return true;
}

void LevelReader::readOtherLine(std::string_view line) {
  const std::string_view content = visiblePart(line);
  const auto tile = [&](std::string_view part) { return isTile(part, alphabet_); };
  if (content.starts_with("```") && !tile("`")) {
    if (++fences_ % 2 == 1) heading_.clear();
    return endLevel(fences_ % 2 == 1);
  }
  const std::optional<Cells> cells = splitIntoCells(line, alphabet_);
  if (cells && cells->texts.empty()) return endBlock();
  // A spreadsheet pads a line with empty cells, and cuts a META line at its commas.
  if (cells && cells->texts.front().starts_with(kMeta))
    return readMeta(join(cells->texts, ",").substr(kMeta.size()));
  if (cells && cells->texts.size() == 1 &&
      (cells->texts[0] == ";" || !splitIntoCells(cells->texts[0], alphabet_)))
    return readLine(cells->texts.front());

  const bool allTiles =
      cells ? std::ranges::all_of(cells->texts, tile) : std::ranges::all_of(charactersOf(content), tile);
  const int above = (current_.sample.level.rows > 0 ? current_ : held_).sample.level.columns;
  if (!allTiles && (isRule(content) ? widthOf(content) != above : isTitle(content, alphabet_, above)))
    return hold(line);
  settleHeading(cells ? static_cast<int>(cells->texts.size()) : widthOf(content));
  readRow(line, lineNumber_);
}

void LevelReader::readMeta(std::string_view json) {
  endBlock("a META line");
  if (json.starts_with(kEndNote)) return endLevel(true);
  const auto mentions = [&](std::string_view word) { return json.find(word) != std::string_view::npos; };
  if (!mentions("\"request\"") && !mentions("\"corpus\"")) return;  // other tools' notes
  json = json.substr(0, json.find_last_not_of(",;\t") + 1);
  const Field meta = Field::parse(json, text(source_, ':', lineNumber_));
  const std::string type = meta.find("type") ? meta["type"].string() : "";
  const bool afterRows = held_.sample.level.rows > 0 && heading_.empty();
  if (type == "corpus") (afterRows ? held_ : current_).sample.corpusNote = json;
  if (type != "request") return;
  Sample& sample =
      (afterRows && !held_.sample.asked && held_.sample.targets.empty() ? held_ : current_).sample;
  if (const auto targets = meta.find("targets")) sample.targets = targets->string();
  if (sample.targets.empty() || meta.find("features"))
    sample.asked = meta["features"].integer(0, kMaxColumns);
}

/// The fast way, for nearly every line. Changes nothing unless the line is a row that fits as it is.
bool LevelReader::appendPlainRow(std::string_view row) {
  Level& level = current_.sample.level;
  const bool fits = level.rows == 0 ? std::ssize(row) <= kMaxColumns
                                    : std::ssize(row) == level.columns && level.rows < kMaxRows &&
                                          current_.spelling == Spelling();
  if (!fits) return false;
  if (level.rows == 0) level.tiles.reserve(row.size() * alphabet_.usualRows);
  const std::size_t begin = level.tiles.size();
  level.tiles.resize(begin + row.size());
  char* out = level.tiles.data() + begin;
  for (std::size_t i = 0; i < row.size(); ++i) {
    out[i] = symbolOf_[static_cast<unsigned char>(row[i])];
    if (out[i] != 0) continue;
    level.tiles.resize(begin);
    return false;
  }
  if (level.rows++ == 0) current_.line = lineNumber_;
  level.columns = static_cast<int>(row.size());
  lastRowNumber_ = lineNumber_;
  return true;
}

void LevelReader::readRow(std::string_view line, std::int64_t number) {
  Level& level = current_.sample.level;
  const std::string_view content = visiblePart(line);
  std::optional<Cells> cells = splitIntoCells(line, alphabet_);
  // Among plain rows, a delimiter is a stray character.
  if (level.rows > 0 && current_.spelling.delimiter == 0) cells.reset();
  const std::vector<std::string_view> parts =
      cells ? std::vector<std::string_view>(cells->texts.begin(), cells->texts.end()) : charactersOf(content);
  const Spelling spelling = cells ? Spelling{cells->delimiter, cells->margin} : Spelling();
  const auto place = [&](std::size_t index) {
    return cells ? text(source_, ':', number, ", cell ", cells->margin + index + 1, ": ")
                 : text(source_, ':', number, ':', content.data() - line.data() + index + 1, ": ");
  };
  if (std::ssize(parts) > kMaxColumns || level.rows == kMaxRows) refuseSize(source_, number);
  for (std::size_t i = 0; i < parts.size(); ++i) appendTile(parts[i], [&] { return place(i); }, content);

  lastRowNumber_ = number;
  if (level.rows++ == 0) {
    level.columns = static_cast<int>(parts.size());
    current_.line = number;
    current_.spelling = spelling;
  } else if (spelling != current_.spelling) {
    refuse(place(0), "this row's cells are not laid out as those on line ", current_.line,
           " are; each needs a tile, such as ", alphabet_.symbols[0]);
  } else if (std::ssize(parts) != level.columns) {
    refuse(place(std::min<std::size_t>(parts.size(), level.columns)), "this row has ",
           counted(std::ssize(parts), "tile"), ", but the row on line ", current_.line, " has ",
           level.columns, level.rows > alphabet_.usualRows ? "; is a ';' line missing between levels?" : "");
  }
}

void LevelReader::appendTile(std::string_view character, const std::function<std::string()>& place,
                             std::string_view line) {
  std::string& tiles = current_.sample.level.tiles;
  if (character.empty()) refuse(place(), "is empty; each cell needs a tile, such as ", alphabet_.symbols[0]);
  const unsigned char byte = character.size() == 1 ? character[0] : 0;
  if (symbolOf_[byte] == 0) {
    // The other case of a letter stands for it. Beside the letter itself it means something else, as the
    // x that marks a path in some VGLC levels does.
    const unsigned char other = otherCase(byte);
    if (symbolOf_[other] == 0 || !alphabet_.aliases.empty()) {
      const char* advice =
          alphabet_.aliases.empty() ? " (other symbols need a legend)" : ", nor is it in the legend";
      if (character.size() > 1) advice = " (a tile is one ASCII character)";
      refuse(place(), describe(character), " is not one of this game's tiles: ", join(alphabet_.symbols, " "),
             advice,
             isRule(line)                  ? ". If this line parts two levels, write ';' instead"
             : isTitle(line, alphabet_, 0) ? ". If this line is a title, begin it with '# '"
                                           : "");
    }
    if (tiles.find(symbolOf_[other]) != std::string::npos) {
      refuse(place(), describe(character), " and '", static_cast<char>(other),
             "' are both in this level, but only '", symbolOf_[other],
             "' is a tile; use one case, or a legend that says what each is");
    }
    std::swap(symbolOf_[other], symbolOf_[byte]);
  }
  tiles += symbolOf_[byte];
}

/// Whether a line of one tile, such as -----, stands where it may underline a title or part two levels.
bool LevelReader::mayBeRule(std::string_view row) const {
  const Level& level = current_.sample.level;
  const Level& above = level.rows > 0 ? level : held_.sample.level;
  const bool underTitle = !heading_.empty() && heading_.back().number + 1 == lineNumber_;
  if (underTitle) return isRule(row) && !isRule(visiblePart(heading_.back().text));
  return heading_.empty() && above.rows > 0 && farApart(static_cast<int>(row.size()), above.columns) &&
         isRule(row) && widthOf(row) != above.columns && holds(above, alphabet_.starts) &&
         holds(above, text(alphabet_.goal));
}

void LevelReader::hold(std::string_view line) {
  endBlock();
  if (heading_.size() == kMaxHeadingLines) {
    refuse(source_, ':', heading_.front().number, ": the text above a level is past the limit of ",
           grouped(kMaxHeadingLines), " lines");
  }
  heading_.push_back({std::string(line.substr(0, kMaxRowBytes)), lineNumber_});
}

bool LevelReader::underlinesExactly(std::size_t index) const {
  return index > 0 && heading_[index - 1].number + 1 == heading_[index].number &&
         widthOf(heading_[index - 1].text) == widthOf(heading_[index].text);
}

bool LevelReader::isHeading(std::size_t index, int columns) const {
  const std::string_view content = visiblePart(heading_[index].text);
  if (!isRule(content)) return isTitle(content, alphabet_, columns);
  const int width = widthOf(content);
  if (!isTile(content.substr(0, 1), alphabet_)) return width != columns || underlinesExactly(index);
  return width != columns && (farApart(width, columns) || underlinesExactly(index));
}

/// The first row of a level that is `columns` wide has come, so the lines above it can be told apart.
void LevelReader::settleHeading(int columns) {
  std::size_t rows = 0;  // where they begin
  while (rows < heading_.size() && isHeading(rows, columns)) ++rows;
  if (rows > 0 && held_.sample.level.rows > 0) {
    // Straight after a row, it may as well be a remark in the middle of a level.
    if (heading_.front().number == lastRowNumber_ + 1) held_.setOffBy = current_.setOffBy = "a title or rule";
    emitHeld(false);
  }
  if (rows > 0 && rows < heading_.size()) {
    const char stroke = visiblePart(heading_[rows].text).front();
    current_.mayBeUnderline = underlinesExactly(rows) || (alphabet_.wall != 0 && stroke != alphabet_.wall);
  }
  for (; rows < heading_.size(); ++rows) readRow(heading_[rows].text, heading_[rows].number);
  heading_.clear();
}

/// `gap` is the line that ends it.
void LevelReader::endBlock(std::string_view gap) {
  Level& level = current_.sample.level;
  if (level.rows == 0) return;
  if (current_.mayBeUnderline && level.rows != alphabet_.usualRows) {
    if (level.rows != alphabet_.usualRows + 1) {
      refuse(source_, ':', current_.line,
             ": this line could underline the title or be the level's first row; remove it, or put a blank "
             "line above it");
    }
    level = level.window({1, 0}, level.rows - 1, level.columns);
  }
  Level& before = held_.sample.level;
  if (before.rows > 0) held_.setOffBy = current_.setOffBy = gap_;
  gap_ = gap;
  // Two short blocks that fit into one level are one level with a stray line in it.
  if (before.columns == level.columns && before.rows + level.rows <= alphabet_.usualRows &&
      !(holds(before, alphabet_.starts) && holds(level, alphabet_.starts))) {
    before.rows += level.rows;
    before.tiles += level.tiles;
    if (current_.sample.asked) held_.sample.asked = current_.sample.asked;
  } else {
    emitHeld(false);
    held_ = std::move(current_);
  }
  current_ = {};
}

/// `closed` if the text itself says that the level ends here.
void LevelReader::endLevel(bool closed) {
  const bool afterFence =
      fences_ > 0 && fences_ % 2 == 0 && lastRowNumber_ >= 0 && held_.sample.level.rows == 0;
  for (const auto& [line, number] : std::exchange(heading_, {})) {
    // Only what cannot be a level's remains may stand with no level under it.
    const std::string_view content = visiblePart(line);
    const bool ofTiles = isTile(content.substr(0, 1), alphabet_);
    const bool rule = isRule(content) && (!ofTiles || held_.sample.level.rows == alphabet_.usualRows);
    if (current_.sample.level.rows == 0 && (afterFence || isComment(content) || rule)) continue;
    if (content.find(' ') != std::string_view::npos)
      refuse(source_, ':', number, ": this title has no level under it; remove it, or begin it with '# '");
    readRow(line, number);
  }
  endBlock();
  emitHeld(closed);
  current_ = {};
}

void LevelReader::emitHeld(bool closed) {
  Block block = std::exchange(held_, {});
  const Level& level = block.sample.level;
  if (level.rows == 0) return;
  if (!block.setOffBy.empty() && level.rows < alphabet_.usualRows && !holds(level, alphabet_.starts)) {
    refuse(source_, ':', block.line, ": ", block.setOffBy, " sets off ", counted(level.rows, "row"),
           " with no start; remove it, or put a ';' line between levels");
  }
  if (author_ == Author::kProgram || !looksStacked(level, alphabet_, closed))
    return receiver_(std::move(block.sample));
  std::vector<Level> levels = unstacked(level, alphabet_);
  if (levels.empty()) {
    refuse(source_, ':', block.line, ": these ", level.rows,
           " rows hold a start and a goal above another start and goal; put a ';' line between the levels, "
           "or remove the spare marks");
  }
  for (std::size_t i = 0; i < levels.size(); ++i)
    receiver_({std::move(levels[i]), i + 1 == levels.size() ? block.sample.asked : std::nullopt});
}

}  // namespace tw
