// Users' files as documents. A file is told apart by its content, and checked in full before anything is
// kept.
#pragma once

#include "web/app/work.hpp"

namespace tw {

struct OpenedFile {
  std::string path;  // with its folder, if it was dropped in one
  std::string content;
  Image picture;  // of a PNG, which the browser decodes

  std::string folder() const;
  std::string name() const;
};

/// What some files came to.
struct Reading {
  std::vector<Document> documents;
  std::vector<std::string> opened;  // the names of the files that they came from
  std::vector<std::string> remarks;
  std::vector<std::string> complaints;
  std::vector<Document> unmarked;   // level files in which a start or a goal is missing
  std::optional<std::string> link;  // if one was a work file
};

/// Levels go to the game whose tiles and size they have, and art or a corpus to the game in its folder.
/// Failing that, `currentGame` comes first. A folder whose game.json is refused is refused whole. `site` is
/// the library without `own`, the documents of the visitor that these may replace.
Reading readFiles(const Library& site, std::vector<SharedDocument> own, std::string currentGame,
                  std::vector<OpenedFile> files);

/// Installs all that can be, and returns why the others cannot, by their keys.
std::map<std::string, std::string> installAll(Library& library, std::span<const SharedDocument> documents);

}  // namespace tw
