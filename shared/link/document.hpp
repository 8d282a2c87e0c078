// One thing that a site does not have: a starred level, an opened model, the rules of someone's game.
// The browser stores documents, a link carries those that fit, and a work file holds any number.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace tw {

struct Document {
  /// In the order of opening: a game comes before what belongs to it.
  enum class Kind : std::uint8_t {
    kGame,
    kModel,
    kArt,
    kCorpus,
    kLegend,
    kLevels,
    kResults,
    kLesson,
    kStar,
    kEdit
  };
  static constexpr std::array<std::string_view, 10> kKindNames{
      "game", "model", "art", "corpus", "legend", "levels", "results", "lesson", "star", "edit"};

  Kind kind = Kind::kLevels;
  std::string game;
  /// What a link calls it. A game has one set of rules, one art and one corpus, which need no name.
  std::string name;
  std::string title;  // for people, such as the name of its file
  std::string content;
  std::int64_t savedAt = 0;  // in milliseconds since 1970

  /// A document takes the place of another with the same key.
  std::string key() const;
  bool isOneLevel() const { return kind == Kind::kStar || kind == Kind::kEdit; }
  bool operator==(const Document&) const = default;
};

/// Levels, results or a lesson, named by content so that a link to one never shows another.
Document namedByContent(Document::Kind kind, std::string game, std::string title, std::string content);

/// A game's rules, without comments or spaces.
Document rulesDocument(std::string game, std::string_view gameJson);
/// A game's art, likewise. Most games begin with a copy of a built-in one's, which is too long for a link,
/// so the art of a game among `onEverySite`, as {name, art.json}, is given by that name.
Document artDocument(std::string game, std::string_view artJson,
                     std::span<const std::pair<std::string, std::string>> onEverySite = {});
/// The game whose art a document stands for; empty if it holds art of its own.
std::string borrowedArt(const Document& art);

/// Each is a line, `kind,game,name,savedAt,bytes of title,bytes of content`, and then those bytes.
std::string joinDocuments(std::span<const Document> documents);
std::vector<Document> splitDocuments(std::string_view bytes);

}  // namespace tw
