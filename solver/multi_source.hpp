#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/system/files.hpp"
#include "solver/move_graph.hpp"

namespace solitaire {

inline constexpr std::size_t kMaxSources = 256;

/// A breadth-first search from many sources at once. Each position holds one bit per source, and in
/// each round it takes the bits of its neighbours. A position costs time only from the first bit's
/// arrival until the last one's, so sources that are near each other are the quickest. Not
/// thread-safe.
class MultiSourceSearch {
 public:
  /// The most sources of one search. A large game gets fewer, so a search takes under 140 MB.
  static std::size_t capacity(std::size_t positions) {
    return positions <= 1UZ << 21 ? kMaxSources : 64;
  }

  /// `most_sources` must not be more than capacity().
  MultiSourceSearch(const MoveGraph& graph, std::size_t most_sources);

  /// Forgets the last search, and begins one from at least one and at most `most_sources` sources.
  void start(std::span<const Rank> sources);

  /// Makes one more move. Returns the number of times that a source reached a new position.
  std::uint64_t advance();

  [[nodiscard]] bool has_reached(std::size_t source, Rank rank) const;

  /// Whether every source has reached the position. It may be false before the first advance().
  [[nodiscard]] bool is_finished(Rank rank) const {
    return (finished_[rank / 64] & bit_at(rank % 64)) != 0;
  }

 private:
  template <typename Bits>
  std::uint64_t advance_with();
  void wake_neighbours(Rank rank);

  const MoveGraph& graph_;
  std::size_t words_;
  std::size_t sources_ = 0;
  LazyMemory memory_;
  // These hold `words_` words for each rank. Each round reads `current_`, writes `other_`, and then
  // swaps them.
  std::uint64_t* current_;
  std::uint64_t* other_;
  // These hold one bit for each rank. A position is awake once a source has reached a neighbour.
  std::vector<std::uint64_t> awake_;
  std::vector<std::uint64_t> finished_;
};

/// Finds the distances of many pairs by searching from their targets. Pairs with equal targets must
/// be next to each other.
std::vector<std::optional<int>> search_from_targets(const MoveGraph& graph,
                                                    std::span<const Pair> pairs, int max_moves);

}  // namespace solitaire
