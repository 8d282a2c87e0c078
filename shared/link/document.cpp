#include "shared/link/document.hpp"

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "shared/base/bytes.hpp"
#include "shared/base/error.hpp"
#include "shared/base/json.hpp"

namespace tw {
namespace {

[[noreturn]] void refuseAsDamaged() { refuse("its list of documents is damaged"); }

std::string_view take(std::string_view& bytes, std::size_t count) {
  if (count > bytes.size()) refuseAsDamaged();
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

std::string_view takeField(std::string_view& bytes, char end = ',') {
  const std::string_view field = take(bytes, bytes.find(end));
  bytes.remove_prefix(1);
  if (!isName(field)) refuseAsDamaged();
  return field;
}

template <typename Number>
Number toNumber(std::string_view digits) {
  Number number = 0;
  const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error != std::errc() || stop != digits.data() + digits.size()) refuseAsDamaged();
  return number;
}

std::string minified(std::string_view json) { return Field::parse(json, "the document").json().dump(); }

}  // namespace

std::string Document::key() const { return text(kKindNames[static_cast<int>(kind)], '/', game, '/', name); }

Document namedByContent(Document::Kind kind, std::string game, std::string title, std::string content) {
  std::string name = "file." + contentHash(content);
  return {kind, std::move(game), std::move(name), std::move(title), std::move(content)};
}

Document rulesDocument(std::string game, std::string_view gameJson) {
  return {.kind = Document::Kind::kGame, .game = std::move(game), .content = minified(gameJson)};
}

Document artDocument(std::string game, std::string_view artJson,
                     std::span<const std::pair<std::string, std::string>> onEverySite) {
  Document art{.kind = Document::Kind::kArt, .game = std::move(game), .content = minified(artJson)};
  const auto same = std::ranges::find_if(onEverySite, [&](const auto& other) {
    return !other.second.empty() && minified(other.second) == art.content;
  });
  if (same != onEverySite.end()) art.content = same->first;
  return art;
}

std::string borrowedArt(const Document& art) { return isName(art.content) ? art.content : ""; }

std::string joinDocuments(std::span<const Document> documents) {
  std::string bytes;
  for (const auto& [kind, game, name, title, content, savedAt] : documents) {
    bytes += text(Document::kKindNames[static_cast<int>(kind)], ',', game, ',', name, ',', savedAt, ',',
                  title.size(), ',', content.size(), '\n', title);
    bytes += content;
  }
  return bytes;
}

std::vector<Document> splitDocuments(std::string_view bytes) {
  std::vector<Document> documents;
  while (!bytes.empty()) {
    const std::string_view kind = takeField(bytes);
    const auto known = std::ranges::find(Document::kKindNames, kind) - Document::kKindNames.begin();
    if (known == std::ssize(Document::kKindNames))
      refuse("it holds a '", kind.substr(0, 40), "', which is unknown to this version of Tilewright");
    Document& document = documents.emplace_back(Document{static_cast<Document::Kind>(known)});
    document.game = takeField(bytes);
    document.name = takeField(bytes);
    document.savedAt = toNumber<std::int64_t>(takeField(bytes));
    const auto titleBytes = toNumber<std::size_t>(takeField(bytes));
    const auto contentBytes = toNumber<std::size_t>(takeField(bytes, '\n'));
    document.title = take(bytes, titleBytes);
    document.content = take(bytes, contentBytes);
  }
  return documents;
}

}  // namespace tw
