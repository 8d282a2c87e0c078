// The one way in for a file of levels, on the command line and in the page: level text or a Tiled map,
// gzipped or not, told apart by content.
#pragma once

#include "shared/level/level_reader.hpp"

namespace tw {

/// A gzipped file, before and after unpacking.
constexpr std::size_t kMaxPackedBytes = 64 << 20;

/// Takes a file in pieces. Level text streams through; the other forms are held until the end.
class LevelFileReader {
 public:
  LevelFileReader(const Alphabet& alphabet, std::string_view source, LevelReader::Receiver receiver);
  /// The first piece decides the form, so it must be the whole file or its first few kilobytes.
  void feed(std::string_view piece);
  void finish();

 private:
  enum class Form : std::uint8_t { kUnknown, kText, kTiled, kGzip };

  Form formOf(std::string_view head) const;

  Alphabet alphabet_;
  std::string source_;
  LevelReader::Receiver receiver_;
  LevelReader text_;
  Form form_ = Form::kUnknown;
  std::string held_;
};

std::vector<Sample> readLevelFile(std::string_view content, const Alphabet& alphabet,
                                  std::string_view source);

/// Whether a file in a folder is taken for levels: a .lvl, .txt, .tmj, .xsb or .sok, but no readme or
/// licence.
bool isLevelFileName(std::string_view name);
bool looksLikeJson(std::string_view content);

}  // namespace tw
