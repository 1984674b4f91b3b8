// What Database and Solver have in common.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solitaire/position.hpp"

namespace solitaire {

struct BatchOptions {
  /// As in the calls for one pair.
  std::optional<int> max_moves = std::nullopt;
  /// 0 means every core that the process may use.
  int threads = 1;
};

struct BestMoves {
  int distance = 0;
  /// Every move that starts a shortest path, in the order of Game::moves().
  std::vector<Move> moves;

  friend bool operator==(const BestMoves&, const BestMoves&) = default;
};

struct PathCount {
  int distance = 0;
  /// The number of shortest paths: 1 for equal positions, and nothing if it is 2^64 or more.
  std::optional<std::uint64_t> paths;

  friend bool operator==(const PathCount&, const PathCount&) = default;
};

}  // namespace solitaire
