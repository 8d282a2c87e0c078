// My work: the visitor's stars, edits and opened files, as the browser stores them.
#pragma once

#include <map>

#include "web/app/library.hpp"

namespace tw {

constexpr std::size_t kMaxWorkBytes = 96 << 20;
constexpr std::size_t kMaxWorkFileBytes = 160 << 20;  // room for all of that, packed

class Work {
 public:
  struct Change {
    std::vector<Document> put;
    std::vector<std::string> removedKeys;
  };

  explicit Work(Host& host) : host_(&host) {}

  /// Takes in what the store held at the start, or what another tab did to it.
  void receive(Change change);
  /// Refuses to grow past kMaxWorkBytes. If that removed or replaced anything, it can be undone by the name
  /// of `deed`, such as "Removed a star", and the result is true.
  bool change(Change change, const std::string& deed = {});

  /// Empty if there is nothing to undo.
  std::string lastDeed() const { return undoable_.empty() ? "" : undoable_.back().first; }
  void undo();

  SharedDocument find(const std::string& key) const;
  /// Stars or edits, the newest first.
  std::vector<SharedDocument> levels(Document::Kind kind, std::string_view game) const;
  /// All else, in the order of opening.
  std::vector<SharedDocument> files() const;
  const std::map<std::string, SharedDocument>& all() const { return documents_; }
  /// These count changes: to anything, and to the files.
  int revision() const { return revision_; }
  int filesRevision() const { return filesRevision_; }

  /// Takes in the store's answers. True if a change has just turned out not to be stored.
  bool update();
  /// Why some work will not outlast this tab; empty if all will.
  const std::string& storeError() const { return storeError_; }

 private:
  /// Returns the change that reverses it.
  Change apply(Change change);

  Host* host_;
  std::map<std::string, SharedDocument> documents_;
  std::size_t bytes_ = 0;
  std::int64_t lastSavedAt_ = 0;
  std::vector<std::pair<std::string, Change>> undoable_;
  std::vector<Promise> writes_;
  std::string storeError_;
  int revision_ = 0;
  int filesRevision_ = 0;
};

/// A star or an edit.
Document levelDocument(Document::Kind kind, std::string_view game, const Level& level);
/// Nothing if it has a tile that the game has since lost.
std::optional<Level> levelIn(const Document& document, const Game& game);
/// A list as release 0.1 kept it in localStorage, under a key such as "tilewright.v1.mario.starred".
std::vector<Document> migrateList(std::string_view key, std::string_view levelText);

/// A copy of My work, or all that one view needs.
struct WorkFile {
  std::vector<Document> documents;
  std::string link;  // the view, if it is for one
};

std::string workFileText(const WorkFile& file);
WorkFile parseWorkFile(std::string_view content, std::string_view source);

}  // namespace tw
