#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "solitaire/game.hpp"

namespace solitaire {

struct Census {
  static constexpr std::size_t kMostFarthest = 1000;

  /// Element k is the number of ordered pairs that are exactly k moves apart.
  std::vector<std::uint64_t> pairs;
  /// Up to kMostFarthest of the ordered pairs at the greatest distance.
  std::vector<Pair> farthest;
};

/// An upper bound on the bytes of memory that take_census() needs.
std::uint64_t census_bytes(const Game& game, int threads);

/// Searches from one position of each class. The result is the same with any number of threads.
/// `on_progress` is given the share that is done, by one thread at a time.
Census take_census(const Game& game, int threads, const std::function<void(double)>& on_progress);

}  // namespace solitaire
