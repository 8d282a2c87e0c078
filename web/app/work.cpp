#include "web/app/work.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "shared/link/packing.hpp"

namespace tw {
namespace {

std::size_t bytesOf(const Document& document) {
  constexpr std::size_t kHeading = 100;
  return kHeading + document.title.size() + document.content.size();
}

/// FNV-1a. With a CRC's 32 bits, one of some thousand stars might take another's place.
std::string longHash(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char byte : bytes) hash = (hash ^ byte) * 0x100000001b3;
  return text(hash);
}

Document rowsDocument(Document::Kind kind, std::string_view game, std::string rows) {
  std::string name = longHash(rows);
  return {kind, std::string(game), std::move(name), "", std::move(rows)};
}

}  // namespace

Work::Change Work::apply(Change change) {
  Change reverse;
  const auto takeOut = [&](const std::string& key) {
    const auto held = documents_.extract(key);
    if (!held) return false;
    bytes_ -= bytesOf(*held.mapped());
    filesRevision_ += held.mapped()->isOneLevel() ? 0 : 1;
    reverse.put.push_back(*held.mapped());
    return true;
  };
  for (const std::string& key : change.removedKeys) takeOut(key);
  for (Document& document : change.put) {
    const std::string key = document.key();
    if (!takeOut(key)) reverse.removedKeys.push_back(key);
    bytes_ += bytesOf(document);
    filesRevision_ += document.isOneLevel() ? 0 : 1;
    lastSavedAt_ = std::max(lastSavedAt_, document.savedAt);
    documents_[key] = std::make_shared<const Document>(std::move(document));
  }
  ++revision_;
  return reverse;
}

void Work::receive(Change change) { apply(std::move(change)); }

bool Work::change(Change change, const std::string& deed) {
  std::erase_if(change.put, [&](const Document& document) {
    const SharedDocument held = find(document.key());
    return held && held->content == document.content;
  });
  if (change.put.empty() && change.removedKeys.empty()) return false;
  for (Document& document : change.put) {
    if (document.savedAt == 0) document.savedAt = lastSavedAt_ = std::max(lastSavedAt_ + 1, host_->now());
  }
  const std::size_t bytesBefore = bytes_;
  Change reverse = apply(change);
  if (bytes_ > std::max(kMaxWorkBytes, bytesBefore)) {
    apply(std::move(reverse));
    refuse("My work would grow past its limit of ", kMaxWorkBytes >> 20,
           " MB. Remove something from it first.");
  }
  writes_.push_back(host_->store(change.put, change.removedKeys));
  if (reverse.put.empty() || deed.empty()) return false;
  undoable_.emplace_back(deed, std::move(reverse));
  return true;
}

void Work::undo() {
  if (undoable_.empty()) return;
  change(undoable_.back().second);
  undoable_.pop_back();
}

SharedDocument Work::find(const std::string& key) const {
  const auto found = documents_.find(key);
  return found == documents_.end() ? nullptr : found->second;
}

std::vector<SharedDocument> Work::levels(Document::Kind kind, std::string_view game) const {
  const std::string prefix = Document{kind, std::string(game)}.key();
  std::vector<SharedDocument> found;
  for (auto at = documents_.lower_bound(prefix); at != documents_.end() && at->first.starts_with(prefix);
       ++at)
    found.push_back(at->second);
  std::ranges::stable_sort(found, std::greater(), &Document::savedAt);
  return found;
}

std::vector<SharedDocument> Work::files() const {
  std::vector<SharedDocument> found;
  for (const auto& [key, document] : documents_) {
    if (!document->isOneLevel()) found.push_back(document);
  }
  std::ranges::stable_sort(found, {},
                           [](const SharedDocument& file) { return std::pair(file->kind, file->savedAt); });
  return found;
}

bool Work::update() {
  bool failed = false;
  std::erase_if(writes_, [&](const Promise& write) {
    if (write->status == Reply::Status::kFailed) failed |= std::exchange(storeError_, write->content).empty();
    return write->status != Reply::Status::kWaiting;
  });
  return failed;
}

Document levelDocument(Document::Kind kind, std::string_view game, const Level& level) {
  return rowsDocument(kind, game, toText(level));
}

std::optional<Level> levelIn(const Document& document, const Game& game) {
  Level level{.columns = static_cast<int>(document.content.find('\n'))};
  for (const char symbol : document.content) {
    if (symbol != '\n' && !game.hasTile(symbol)) return std::nullopt;
    if (symbol == '\n') ++level.rows;
    if (symbol != '\n') level.tiles += symbol;
  }
  const bool whole = level.columns > 0 && level.columns <= kMaxColumns && level.rows <= kMaxRows &&
                     std::ssize(level.tiles) == level.size();
  return whole ? std::optional(level) : std::nullopt;
}

std::vector<Document> migrateList(std::string_view key, std::string_view levelText) {
  const std::size_t lastDot = key.rfind('.');
  const std::size_t gameAt = key.rfind('.', lastDot - 1) + 1;
  const auto kind = key.ends_with(".starred") ? Document::Kind::kStar : Document::Kind::kEdit;
  std::vector<Document> documents;
  for (std::size_t end = 0; (end = levelText.find("\n;\n")) != std::string_view::npos;) {
    documents.push_back(
        rowsDocument(kind, key.substr(gameAt, lastDot - gameAt), std::string(levelText.substr(0, end + 1))));
    levelText.remove_prefix(end + 3);
  }
  // The newest stood first, and when each was saved is not known.
  for (std::size_t i = 0; i < documents.size(); ++i)
    documents[i].savedAt = static_cast<std::int64_t>(documents.size() - i);
  return documents;
}

std::string workFileText(const WorkFile& file) {
  return Json{{"format", "tilewright-work"},
              {"version", 1},
              {"link", file.link},
              {"documents", pack(joinDocuments(file.documents))}}
             .dump(2) +
         "\n";
}

WorkFile parseWorkFile(std::string_view content, std::string_view source) {
  const Field root = Field::parse(content, source, "work", 1);
  root.allowOnly("format version link documents");
  const std::string packed = root["documents"].string();
  WorkFile file{.link = root["link"].string()};
  try {
    file.documents = splitDocuments(unpack(packed, kMaxWorkBytes + kMaxUnpackedBytes));
  } catch (const InputError& error) {
    refuse(source, ": ", error.what());
  }
  return file;
}

}  // namespace tw
