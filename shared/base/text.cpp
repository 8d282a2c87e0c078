#include "shared/base/text.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdio>
#include <numeric>
#include <utility>
#include <vector>

namespace tw {
namespace {

std::size_t editDistance(std::string_view a, std::string_view b) {
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (lower(letter) == lower(b[j - 1]) ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

/// In lower case, with each number's length before its digits, so that plain order is natural order.
std::string naturalKey(std::string_view name) {
  constexpr std::string_view kDigits = "0123456789";
  std::string key;
  while (!name.empty()) {
    const std::string_view words = name.substr(0, name.find_first_of(kDigits));
    name.remove_prefix(words.size());
    std::string_view number = name.substr(0, name.find_first_not_of(kDigits));
    name.remove_prefix(number.size());
    key += lowerCase(words);
    if (number.empty()) break;
    number.remove_prefix(std::min(number.find_first_not_of('0'), number.size()));
    key += text('0', static_cast<char>(number.size()), number);
  }
  return key;
}

}  // namespace

std::string abridged(std::span<const std::string> names) {
  constexpr std::ptrdiff_t kMost = 12;
  if (std::ssize(names) <= kMost) return join(names, ", ");
  return text(join(names.first(kMost), ", "), " and ", grouped(std::ssize(names) - kMost), " more");
}

std::string printable(std::string_view line) {
  std::string shown(line);
  std::ranges::replace_if(shown, [](unsigned char byte) { return byte < ' '; }, ' ');
  return shown;
}

std::string fixed(double value, int decimals) {
  std::array<char, 48> digits{};
  std::snprintf(digits.data(), digits.size(), "%.*f", decimals, value);
  return digits.data();
}

std::string percent(double share) { return fixed(100 * share, 1) + "%"; }

std::string grouped(std::int64_t value) {
  std::string digits = std::to_string(value);
  for (auto at = std::ssize(digits) - 3; at > (value < 0 ? 1 : 0); at -= 3) digits.insert(at, ",");
  return digits;
}

std::string plural(std::string_view noun) {
  if (const auto of = noun.find(" of "); of != std::string_view::npos)
    return text(plural(noun.substr(0, of)), noun.substr(of));
  const auto endsIn = [lower = lowerCase(noun)](std::initializer_list<std::string_view> endings) {
    return std::ranges::any_of(endings, [&](std::string_view ending) { return lower.ends_with(ending); });
  };
  if (endsIn({"ss", "us", "x", "z", "ch", "sh"})) return text(noun, "es");
  if (endsIn({"s"})) return text(noun);
  if (endsIn({"y"}) && !endsIn({"ay", "ey", "oy", "uy"})) return text(noun.substr(0, noun.size() - 1), "ies");
  return text(noun, 's');
}

std::string counted(std::int64_t count, std::string_view noun) {
  return text(grouped(count), ' ', count == 1 ? text(noun) : plural(noun));
}

std::string lowerCase(std::string_view mixed) {
  std::string lower(mixed);
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

bool isName(std::string_view word) {
  return word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-.") == std::string_view::npos;
}

bool isOwnName(std::string_view word) {
  return !word.empty() && isName(word) && word.find('.') == std::string_view::npos;
}

std::string listed(std::span<const std::string> parts, std::string_view conjunction) {
  if (parts.size() < 2) return join(parts, "");
  return text(join(parts.first(parts.size() - 1), ", "), ' ', conjunction, ' ', parts.back());
}

bool naturallyBefore(std::string_view a, std::string_view b) {
  return std::pair(naturalKey(a), a) < std::pair(naturalKey(b), b);
}

bool isUtf16(std::string_view head) {
  return head.starts_with("\xff\xfe") || head.starts_with("\xfe\xff") ||
         (head.size() >= 2 && (head[0] == 0) != (head[1] == 0));
}

std::vector<std::string_view> split(std::string_view list, char separator) {
  std::vector<std::string_view> parts;
  while (!list.empty()) {
    parts.push_back(list.substr(0, list.find(separator)));
    list.remove_prefix(std::min(list.size(), parts.back().size() + 1));
  }
  return parts;
}

std::string_view withoutBom(std::string_view document) {
  constexpr std::string_view kBom = "\xEF\xBB\xBF";
  return document.substr(document.starts_with(kBom) ? kBom.size() : 0);
}

std::string_view trimmed(std::string_view line) {
  const auto first = line.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return {};
  return line.substr(first, line.find_last_not_of(" \t\r\n") - first + 1);
}

std::string suggestion(std::string_view word, std::string_view known) {
  std::string_view best;
  std::size_t bestDistance = 3;
  while (!known.empty()) {
    const std::string_view candidate = known.substr(0, known.find(' '));
    known.remove_prefix(std::min(known.size(), candidate.size() + 1));
    if (const auto distance = editDistance(word, candidate); distance < bestDistance) {
      bestDistance = distance;
      best = candidate;
    }
  }
  return best.empty() ? "" : text("; did you mean '", best, "'?");
}

}  // namespace tw
