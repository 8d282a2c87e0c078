#include "web/app/shelf.hpp"

#include "web/platform/host.hpp"

namespace tw {
namespace {

std::string keyOf(std::string_view list, const Game& game) {
  return text("tilewright.v1.", game.name, '.', list);
}

std::size_t find(const std::string& levels, const std::string& entry) {
  if (levels.starts_with(entry)) return 0;
  const std::size_t separator = levels.find(";\n" + entry);
  return separator == std::string::npos ? separator : separator + 2;
}

}  // namespace

const std::string& Shelf::levels(std::string_view list, const Game& game) {
  const auto [entry, added] = lists_.try_emplace(keyOf(list, game));
  if (added) entry->second = host::recall(entry->first);
  return entry->second;
}

bool Shelf::holds(std::string_view list, const Game& game, const Level& level) {
  const std::string& all = levels(list, game);
  return !all.empty() && find(all, toText(Sample{level})) != std::string::npos;
}

bool Shelf::exchange(std::string_view list, const Game& game, const Level* out, const Level* in) {
  // Read afresh, since another tab may have added to the list.
  const std::string key = keyOf(list, game);
  std::string all = host::recall(key);
  for (const Level* level : {out, in}) {
    const std::string entry = level == nullptr ? "" : toText(Sample{*level});
    if (const std::size_t at = find(all, entry); at != std::string::npos) all.erase(at, entry.size());
  }
  if (in != nullptr) all.insert(0, toText(Sample{*in}));
  if (!host::store(key, all)) return false;
  lists_[key] = std::move(all);
  return true;
}

}  // namespace tw
