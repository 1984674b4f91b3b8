#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "solitaire/position.hpp"

namespace solitaire {

/// The fewest pairs that a common end must have for them to be grouped.
inline constexpr std::size_t kLeastPairsPerHub = 16;

/// Pairs that could share one search. A hub is a position that many of them have as an end.
struct Group {
  bool hubs_are_starts = false;
  std::size_t hubs = 0;
  /// Places in the batch. The pairs of each hub are together.
  std::vector<std::size_t> indexes;
};

struct Grouping {
  std::vector<Group> groups;
  /// The places of the pairs that are in no group.
  std::vector<std::size_t> others;
};

/// The most hubs in one group.
struct HubLimits {
  std::size_t starts;
  std::size_t targets;
};

Grouping group_pairs(std::span<const Pair> pairs, HubLimits limits);

/// Whether any of the pairs would be grouped.
inline bool has_hubs(std::span<const Pair> pairs) {
  return !group_pairs(pairs, {.starts = SIZE_MAX, .targets = SIZE_MAX}).groups.empty();
}

}  // namespace solitaire
