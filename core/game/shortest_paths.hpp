#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/game/rules.hpp"
#include "solitaire/answers.hpp"

namespace solitaire {

/// A number of paths, or nothing if it is 2^64 or more.
using Count = decltype(PathCount::paths);

inline void add_to(Count& sum, Count part) {
  if (sum && (!part || __builtin_add_overflow(*sum, *part, &*sum))) sum.reset();
}

/// A move from one of a list of positions.
struct Edge {
  std::size_t from;  ///< A place in the list.
  Position to;
};

/// Follows the shortest paths to one target, by listing each position's moves and keeping those
/// that come one move nearer. A filter tells which do, from a stored set or from a search's
/// results.
///
/// In each call, `distance` is the number of moves from `from` to the target.
class ShortestPaths {
 public:
  enum class Wanted { kFirst, kAll };

  /// Moves the edges that end within `moves` of the target to the front, in the same order, and
  /// returns their number. It may stop at the first if that is all that is wanted.
  using Filter = std::function<std::size_t(std::span<Edge> edges, int moves, Wanted wanted)>;

  ShortestPaths(const Game& game, Position target, Filter filter)
      : rules_(game), most_moves_(most_moves(game)), target_(target), filter_(std::move(filter)) {}

  /// Appends a shortest path. Of several best moves, it takes the first in Rules' order.
  void answer(Position from, int distance, Path& path) const;

  /// The same for the other two kinds of answer, which must be empty.
  void answer(Position from, int distance, BestMoves& best) const;
  void answer(Position from, int distance, PathCount& result) const {
    result = {distance, count({&from, 1}, distance).front()};
  }

  /// The number of shortest paths from each of the positions.
  [[nodiscard]] std::vector<Count> count(std::span<const Position> from, int distance) const;

  /// The positions that shortest paths from any of the positions reach after one move.
  [[nodiscard]] std::vector<Position> next_layer(std::span<const Position> from,
                                                 int distance) const;

 private:
  void find_best_edges(std::span<const Position> from, int distance, Wanted wanted,
                       std::vector<Edge>& edges) const;

  Rules rules_;
  std::size_t most_moves_;
  Position target_;
  Filter filter_;
};

}  // namespace solitaire
