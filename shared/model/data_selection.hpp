// What each GAN is fed: Table 2 of Bazzaz & Cooper.
#pragma once

#include "shared/corpus/corpus.hpp"
#include "shared/model/model.hpp"

namespace tw {

enum class Role : std::uint8_t { kUnused, kPositive, kNegative };

inline Role roleOf(const Card& card, CorpusClass kind) {
  if (kind.playable && card.features.value_or(kind.features) == kind.features) return Role::kPositive;
  return card.family == Family::kVanilla ? Role::kUnused : Role::kNegative;
}

}  // namespace tw
