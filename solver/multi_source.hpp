#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "solver/move_graph.hpp"

namespace solitaire {

inline constexpr std::size_t kMaxSources = 64;

/// Finds the distances of many pairs by one multi-source breadth-first search, in which each
/// position holds a word with one bit per source. The sources are the pairs' targets: at most
/// kMaxSources runs of equal ones.
std::vector<std::optional<int>> search_from_targets(const MoveGraph& graph,
                                                    std::span<const Pair> pairs, int max_moves);

}  // namespace solitaire
