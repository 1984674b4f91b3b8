#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "core/game/rules.hpp"
#include "solitaire/answers.hpp"

namespace solitaire {

/// A number of paths, or nothing if it is 2^64 or more.
using Count = decltype(PathCount::paths);

/// Follows the shortest paths to one target, by listing a position's moves and keeping those that
/// come one move nearer. A filter tells which do, from a stored set or from a search's results.
///
/// In each call, `distance` is the number of moves from `from` to the target. Not thread-safe.
class ShortestPaths {
 public:
  /// Moves those positions that are within `moves` of the target to the front, in the same order,
  /// and returns their number. It may drop a position that is on none of the paths being followed.
  using Filter = std::function<std::size_t(std::span<Position> positions, int moves)>;

  ShortestPaths(const Game& game, Position target, Filter filter)
      : rules_(game), target_(target), filter_(std::move(filter)) {}

  /// Appends a shortest path. Of several best moves, it takes the first in Rules' order.
  void answer(Position from, int distance, Path& path) const;

  /// The same for the other two kinds of answer, which must be empty.
  void answer(Position from, int distance, BestMoves& best) const;
  void answer(Position from, int distance, PathCount& result) {
    result = {distance, count(from, distance)};
  }

  /// Remembers the count of each position that it passes, so later calls share the work.
  Count count(Position from, int distance);

  /// Whether count() has passed the position.
  [[nodiscard]] bool has_passed(Position position) const {
    return !counts_.empty() && counts_[slot_of(position)].position == position;
  }

 private:
  // A move needs a piece and an empty square, and there are at most 32 of one or the other.
  using Neighbours = std::array<Position, kDirections.size() * 32 + 1>;

  struct Slot {
    Position position;  // Empty in a free slot.
    Count count;
  };

  std::span<Position> find_nearer(Position from, int distance, Neighbours& room) const;
  [[nodiscard]] std::size_t slot_of(Position position) const;
  void remember(Position position, Count count);

  Rules rules_;
  Position target_;
  Filter filter_;
  // A hash table with linear probing. std::unordered_map would take as long as the filter does.
  std::vector<Slot> counts_;
  std::size_t used_slots_ = 0;
};

}  // namespace solitaire
