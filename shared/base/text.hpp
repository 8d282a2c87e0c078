// Building messages. std::format would add a fifth to the page's download.
#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tw {

inline void append(std::string& out, std::string_view part) { out += part; }
inline void append(std::string& out, char part) { out += part; }
void append(std::string& out, std::integral auto part) { out += std::to_string(part); }

/// Strings, characters and whole numbers, joined.
std::string text(const auto&... parts) {
  std::string out;
  (append(out, parts), ...);
  return out;
}

std::string join(const auto& parts, std::string_view separator) {
  std::string out;
  for (const auto& part : parts) {
    if (!out.empty()) out += separator;
    append(out, part);
  }
  return out;
}

/// "a, b, c", or the first dozen "and 3 more".
std::string abridged(std::span<const std::string> names);
/// With a space for each control character, which could drive a terminal or fake a line.
std::string printable(std::string_view line);

std::string fixed(double value, int decimals);
std::string percent(double share);
/// 12345 becomes "12,345".
std::string grouped(std::int64_t value);
/// The regular English plural: "pipes", "boxes", "enemies", "blocks of ice". A plural stays as it is.
std::string plural(std::string_view noun);
/// "1 pipe", "2 pipes".
std::string counted(std::int64_t count, std::string_view noun);
/// With ASCII letters in lower case.
std::string lowerCase(std::string_view mixed);
/// Whether a link can hold it as it is: lower-case letters, digits, hyphens and dots.
bool isName(std::string_view word);
/// A name that someone chose: not empty, and with no dot, since a dot sets off a hash.
bool isOwnName(std::string_view word);

/// "a", "a or b", "a, b or c".
std::string listed(std::span<const std::string> parts, std::string_view conjunction);

/// The order of a file manager: "level-2" before "level-10", and "a" before "B".
bool naturallyBefore(std::string_view a, std::string_view b);
/// By its byte-order mark, or by the zero that it has in every ASCII character.
bool isUtf16(std::string_view head);
std::string_view withoutBom(std::string_view document);
std::string_view trimmed(std::string_view line);
/// A separator at the very end adds no empty part.
std::vector<std::string_view> split(std::string_view list, char separator);
/// "; did you mean 'x'?" when one of the space-separated `known` words is close to `word`.
std::string suggestion(std::string_view word, std::string_view known);

}  // namespace tw
