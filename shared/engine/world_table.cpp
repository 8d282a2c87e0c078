#include "shared/engine/world_table.hpp"

#include <algorithm>
#include <utility>

namespace tw {

void WorldTable::clear(std::size_t crates) {
  width_ = crates + 1;
  count_ = 0;
  words_.clear();
  slots_.assign(crates == 0 ? 8 : 256, {});
}

int WorldTable::numberOf(const World& world) {
  std::uint64_t mixed = world.keys;
  for (const int crate : world.crates) mixed = mixed * 0x100000001b3 + crate;
  const auto hash = static_cast<std::uint32_t>(mixed * 0x9e3779b97f4a7c15 >> 32);
  const auto slotFor = [&](std::uint32_t start, const auto& matches) -> Slot& {
    for (std::size_t at = start;; ++at) {
      Slot& slot = slots_[at & (slots_.size() - 1)];
      if (slot.number < 0 || matches(slot)) return slot;
    }
  };
  Slot& slot = slotFor(hash, [&](const Slot& other) {
    return other.hash == hash && keys(other.number) == world.keys &&
           std::ranges::equal(crates(other.number), world.crates);
  });
  if (slot.number >= 0) return slot.number;
  slot = {hash, count_};
  words_.push_back(static_cast<int>(world.keys));
  words_.insert(words_.end(), world.crates.begin(), world.crates.end());
  if (2 * ++count_ > std::ssize(slots_)) {
    for (const Slot old : std::exchange(slots_, std::vector<Slot>(4 * slots_.size()))) {
      if (old.number >= 0) slotFor(old.hash, [](const Slot&) { return false; }) = old;
    }
  }
  return count_ - 1;
}

void WorldTable::read(int number, World& world) const {
  world.keys = keys(number);
  world.crates.assign(crates(number).begin(), crates(number).end());
}

}  // namespace tw
