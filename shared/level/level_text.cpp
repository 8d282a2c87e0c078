#include "shared/level/level_text.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "shared/base/error.hpp"
#include "shared/base/json.hpp"

namespace tw {
namespace {

constexpr std::size_t kMaxLineBytes = 16 << 20;  // Sturgeon's META lines run to megabytes
constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

std::string describe(unsigned char byte) {
  if (byte == ' ' || byte == '\t') return byte == ' ' ? "a space" : "a tab";
  if (std::isprint(byte) == 0) return text("byte ", static_cast<int>(byte), " (not plain text)");
  return text('\'', static_cast<char>(byte), '\'');
}

unsigned char otherCase(unsigned char letter) {
  return std::islower(letter) != 0 ? std::toupper(letter) : std::tolower(letter);
}

}  // namespace

LevelReader::LevelReader(const Alphabet& alphabet, std::string_view source, Receiver receiver)
    : alphabet_(alphabet), source_(source), receiver_(std::move(receiver)) {
  for (const unsigned char symbol : alphabet.symbols) symbolOf_[symbol] = static_cast<char>(symbol);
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
    readLine(unfinishedLine_.empty() ? line : std::string_view(unfinishedLine_ += line));
    unfinishedLine_.clear();
    piece.remove_prefix(line.size() + 1);
  }
}

void LevelReader::finish() {
  readLine(unfinishedLine_);
  readLine(";");
  if (!anyLevel_) refuse(source_, ": holds no level");
}

void LevelReader::readLine(std::string_view line) {
  if (++lineNumber_ == 1 && (line.starts_with("\xff\xfe") || line.starts_with("\xfe\xff"))) {
    refuse(source_, ": is UTF-16 text; save it as UTF-8");
  }
  if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  const std::string_view content = trimmed(line);
  if (content.empty() || content == ";") {
    // A title needs a level under it.
    if (const auto title = content.empty() ? std::nullopt : std::exchange(title_, std::nullopt)) {
      readRow(title->content, title->number, title->indent);
    }
    endBlock();
    if (content == ";") emitHeld();
  } else if (content.starts_with("META ")) {
    readMeta(content.substr(5));
  } else if (current_.sample.level.rows == 0 && couldBeTitle(content)) {
    if (!title_) title_ = Line{std::string(content), lineNumber_, line.find(content)};
  } else {
    // One word as wide as the level is a row of unknown tiles, not a title.
    if (const auto title = std::exchange(title_, std::nullopt);
        title && title->content.size() == content.size() && title->content.find(' ') == std::string::npos) {
      readRow(title->content, title->number, title->indent);
    }
    readRow(content, lineNumber_, content.data() - line.data());
  }
}

bool LevelReader::couldBeTitle(std::string_view line) const {
  const auto foreign = [&](unsigned char c) { return symbolOf_[c] == 0 && symbolOf_[otherCase(c)] == 0; };
  const auto letters =
      std::ranges::count_if(line, [&](unsigned char c) { return foreign(c) && std::isalpha(c); });
  const bool wordy =
      letters >= 3 && (line.find(' ') != std::string_view::npos || 3 * letters >= std::ssize(line));
  return wordy || line.starts_with("# ");
}

void LevelReader::readMeta(std::string_view json) {
  if (json.find("\"request\"") == std::string_view::npos) return;  // other tools' notes
  const Field meta = Field::parse(json, text(source_, ':', lineNumber_));
  if (meta["type"].string() != "request") return;
  Block& owner = current_.sample.level.rows == 0 && held_.sample.level.rows > 0 ? held_ : current_;
  owner.sample.asked = meta["features"].integer(0, kMaxColumns);
}

void LevelReader::readRow(std::string_view row, std::int64_t number, std::size_t indent) {
  Level& level = current_.sample.level;
  if (std::ssize(row) > kMaxColumns || level.rows == kMaxRows) {
    refuse(source_, ':', number, ": the level is past the limit of ", kMaxRows, " rows by ", kMaxColumns,
           " columns; is a ';' line missing between levels?");
  }
  const std::size_t begin = level.tiles.size();
  level.tiles.resize(begin + row.size());
  char* out = level.tiles.data() + begin;
  for (std::size_t i = 0; i < row.size(); ++i) {
    out[i] = symbolOf_[static_cast<unsigned char>(row[i])];
    if (out[i] != 0) continue;
    // The other case of a letter stands for it. Beside the letter itself it means something else, as the
    // x that marks a path in some VGLC levels does.
    const auto place = [&] {
      return text(source_, ':', number, ':', indent + i + 1, ": ", describe(row[i]));
    };
    const unsigned char other = otherCase(row[i]);
    out[i] = symbolOf_[other];
    if (out[i] == 0 || !alphabet_.aliases.empty()) {
      refuse(place(), " is not one of this game's tiles: ", join(alphabet_.symbols, " "),
             alphabet_.aliases.empty() ? " (other symbols need a legend)" : ", nor is it in the legend");
    }
    if (level.tiles.find(out[i]) < begin + i) {
      refuse(place(), " and ", describe(other), " are both in this level, but only ", describe(out[i]),
             " is a tile; use one case, or a legend that says what each is");
    }
    std::swap(symbolOf_[other], symbolOf_[otherCase(other)]);
  }
  if (level.rows++ == 0) {
    level.columns = static_cast<int>(row.size());
    level.tiles.reserve(row.size() * alphabet_.usualRows);
    current_.line = number;
  } else if (std::ssize(row) != level.columns) {
    refuse(source_, ':', number, ':', indent + std::min<std::size_t>(row.size(), level.columns) + 1,
           ": this row has ", row.size(), " tiles, but the row on line ", current_.line, " has ",
           level.columns);
  }
}

void LevelReader::endBlock() {
  const Level& level = current_.sample.level;
  if (level.rows == 0) return;
  Level& before = held_.sample.level;
  const auto hasStart = [&](const Level& part) {
    return part.tiles.find(alphabet_.start) != std::string::npos;
  };
  if (before.rows > 0) held_.besideBlankLine = current_.besideBlankLine = true;
  // Two short blocks that fit into one level are one level with a stray blank line in it.
  if (before.columns == level.columns && before.rows + level.rows <= alphabet_.usualRows &&
      !(hasStart(before) && hasStart(level))) {
    before.rows += level.rows;
    before.tiles += level.tiles;
    if (current_.sample.asked) held_.sample.asked = current_.sample.asked;
  } else {
    emitHeld();
    held_ = std::move(current_);
  }
  current_ = {};
}

void LevelReader::emitHeld() {
  Block block = std::exchange(held_, {});
  const Level& level = block.sample.level;
  if (level.rows == 0) return;
  if (block.besideBlankLine && level.rows < alphabet_.usualRows && level.find(alphabet_.start).empty()) {
    refuse(source_, ':', block.line, ": a blank line sets off ", counted(level.rows, "row"),
           " with no start; remove it, or put a ';' line between levels");
  }
  anyLevel_ = true;
  receiver_(std::move(block.sample));
}

std::vector<Sample> readSamples(std::string_view content, const Alphabet& alphabet, std::string_view source) {
  std::vector<Sample> samples;
  LevelReader reader(alphabet, source, [&](Sample&& sample) { samples.push_back(std::move(sample)); });
  reader.feed(content);
  reader.finish();
  return samples;
}

std::vector<Level> readLevels(std::string_view content, const Alphabet& alphabet, std::string_view source) {
  return levelsOf(readSamples(content, alphabet, source));
}

std::vector<Level> levelsOf(std::vector<Sample> samples) {
  std::vector<Level> levels;
  for (Sample& sample : samples) levels.push_back(std::move(sample.level));
  return levels;
}

std::string toText(const Level& level) {
  std::string out;
  out.reserve(level.size() + level.rows + 64);
  for (int row = 0; row < level.rows; ++row) (out += level.row(row)) += '\n';
  return out;
}

std::string toText(const Sample& sample, std::string_view metaLines) {
  std::string out = toText(sample.level);
  if (sample.asked) out += text(R"(META {"type": "request", "features": )", *sample.asked, "}\n");
  return (out += metaLines) += ";\n";
}

std::string toText(std::span<const Level> levels) {
  std::string out;
  for (const Level& level : levels) (out += toText(level)) += ";\n";
  return out;
}

}  // namespace tw
