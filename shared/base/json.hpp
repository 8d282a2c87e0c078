// Reading our JSON formats so that every error names the file, the place and the cause.
#pragma once

#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "shared/base/text.hpp"

namespace tw {

using Json = nlohmann::ordered_json;

constexpr int kMaxJsonDepth = 32;
constexpr int kMaxJsonObjects = 200'000;
constexpr std::size_t kMaxJsonKeys = 1000;  // in one object; parsing time grows with their square

/// In quotes, with escapes. Bytes that are not UTF-8 become U+FFFD.
std::string jsonString(std::string_view content);

/// A place in a JSON document, such as `game.json: tiles[2].symbol`.
class Field {
 public:
  /// Allows comments and a byte-order mark.
  static Field parse(std::string_view document, std::string_view source);
  /// Also checks "format": "tilewright-<kind>" and refuses a "version" newer than `version`.
  static Field parse(std::string_view document, std::string_view source, std::string_view kind, int version);

  Field operator[](std::string_view key) const;
  std::optional<Field> find(std::string_view key) const;
  /// Refuses any key that is not among the space-separated `known` ones.
  void allowOnly(std::string_view known) const;

  std::vector<Field> items(std::size_t least = 0, std::size_t most = SIZE_MAX) const;
  std::vector<std::pair<std::string, Field>> members() const;
  std::string string() const;
  std::vector<std::string> strings() const;
  /// The position of this string among `options`.
  int choice(std::initializer_list<std::string_view> options) const;
  int integer(int least, int most) const;
  double number(double least, double most) const;
  /// An optional true-or-false member that is false when absent.
  bool flag(std::string_view key) const;
  const Json& json() const { return *value_; }

  [[noreturn]] void refuse(const auto&... cause) const { fail(text(cause...)); }

 private:
  Field child(const Json& value, std::string_view step) const;
  void expectObject() const;
  [[noreturn]] void fail(std::string_view cause) const;

  std::shared_ptr<const Json> value_;  // shares ownership of the whole document
  std::string source_;
  std::string path_;
};

}  // namespace tw
