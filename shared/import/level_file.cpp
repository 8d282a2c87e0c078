#include "shared/import/level_file.hpp"

#include <algorithm>
#include <utility>

#include "shared/base/bytes.hpp"
#include "shared/base/error.hpp"
#include "shared/base/json.hpp"
#include "shared/import/tiled_map.hpp"

namespace tw {

LevelFileReader::LevelFileReader(const Alphabet& alphabet, std::string_view source,
                                 LevelReader::Receiver receiver)
    : alphabet_(alphabet),
      source_(source),
      receiver_(std::move(receiver)),
      text_(alphabet, source, receiver_) {}

LevelFileReader::Form LevelFileReader::formOf(std::string_view head) const {
  if (head.starts_with("<?xml")) refuse(source_, ": is XML; in Tiled, save the map as JSON");
  if (head.starts_with("PK\x03\x04"))
    refuse(source_, ": is a zip archive or a workbook; unpack it, or save the sheet as CSV");
  if (head.starts_with("\x89PNG")) refuse(source_, ": is a picture, not level text");
  if (isGzip(head)) return Form::kGzip;
  return looksLikeJson(head) ? Form::kTiled : Form::kText;
}

void LevelFileReader::feed(std::string_view piece) {
  if (form_ == Form::kUnknown) form_ = formOf(piece);
  if (form_ == Form::kText) return text_.feed(piece);
  const std::size_t limit = form_ == Form::kGzip ? kMaxPackedBytes : kMaxMapBytes;
  if (held_.size() + piece.size() > limit)
    refuse(source_, ": is larger than the limit of ", limit >> 20, " MB");
  held_ += piece;
}

void LevelFileReader::finish() {
  if (form_ == Form::kGzip) {
    const std::string content = gunzip(std::exchange(held_, {}), kMaxPackedBytes, source_);
    if (isGzip(content)) refuse(source_, ": is gzipped twice");
    form_ = Form::kUnknown;
    feed(content);
  }
  if (form_ != Form::kTiled) return text_.finish();
  for (Level& level : readTiledMap(held_, alphabet_, source_)) receiver_({std::move(level)});
}

std::vector<Sample> readLevelFile(std::string_view content, const Alphabet& alphabet,
                                  std::string_view source) {
  std::vector<Sample> samples;
  LevelFileReader reader(alphabet, source, [&](Sample&& sample) { samples.push_back(std::move(sample)); });
  reader.feed(content);
  reader.finish();
  return samples;
}

bool isLevelFileName(std::string_view name) {
  std::string lower = lowerCase(name);
  for (const char* notes : {"readme", "read-me", "read me", "license", "licence", "copying"}) {
    if (lower.starts_with(notes)) return false;
  }
  if (lower.ends_with(".gz")) lower.resize(lower.size() - 3);
  return lower.ends_with(".lvl") || lower.ends_with(".txt") || lower.ends_with(".tmj") ||
         lower.ends_with(".xsb") || lower.ends_with(".sok");
}

bool looksLikeJson(std::string_view content) {
  content = withoutBom(content);
  // A level may begin with its start tile, '{', but has no key before its first META line.
  const std::string_view head = trimmed(withoutFence(content.substr(0, content.find("META "))));
  return (head.starts_with('{') || head.starts_with("//") || head.starts_with("/*")) &&
         (head.find("\":") != std::string_view::npos || head.find("\" :") != std::string_view::npos);
}

}  // namespace tw
