#include "shared/level/level_text.hpp"

#include <utility>

#include "shared/base/json.hpp"
#include "shared/level/level_reader.hpp"

namespace tw {
namespace {

std::string withMeta(const Sample& sample, std::string_view metaLines) {
  std::string out = toText(sample.level);
  if (sample.asked || !sample.targets.empty()) {
    out += text(R"(META {"type": "request")", sample.asked ? text(R"(, "features": )", *sample.asked) : "",
                sample.targets.empty() ? "" : R"(, "targets": )" + jsonString(sample.targets), "}\n");
  }
  out += metaLines;
  return out;
}

}  // namespace

std::vector<Sample> readSamples(std::string_view content, const Alphabet& alphabet, std::string_view source) {
  std::vector<Sample> samples;
  LevelReader reader(
      alphabet, source, [&](Sample&& sample) { samples.push_back(std::move(sample)); },
      LevelReader::Author::kProgram);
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
  return withMeta(sample, metaLines) + ";\n";
}

std::string toText(std::span<const Level> levels) {
  std::string out;
  for (const Level& level : levels) (out += toText(level)) += ";\n";
  return out;
}

std::string toStoredText(std::span<const Sample> samples) {
  std::string out;
  for (const Sample& sample : samples) out += toText(sample);
  return out;
}

std::string toText(std::span<const Sample> samples) {
  LevelJoiner joiner;
  std::string out;
  for (const Sample& sample : samples) out += joiner.add(sample);
  out += joiner.finish();
  return out;
}

std::string LevelJoiner::add(const Sample& sample, std::string_view metaLines) {
  if (++count_ == 1) return withMeta(sample, metaLines);
  return count_ == 2 ? ";\n" + toText(sample, metaLines) : toText(sample, metaLines);
}

std::string LevelJoiner::finish() const { return count_ == 1 ? text("META ", kEndNote, '\n') : ""; }

}  // namespace tw
