#pragma once

#include <cstddef>
#include <vector>

#include "core/game/rules.hpp"
#include "generate/random.hpp"
#include "solitaire/solver.hpp"

namespace solitaire {

/// The legal moves at both ends of a pair. The more there are, the more positions a solver stores,
/// so the likelier it is to overflow a queue or to confuse two keys.
inline int count_moves(const Rules& rules, Pair pair) {
  return static_cast<int>(rules.neighbours(pair.from).size() + rules.neighbours(pair.to).size());
}

/// Makes pairs that have a single shortest path. When that path is as long as the limit, a solver
/// that loses any of its moves or positions answers NO. Safe to call from many threads at once.
class SinglePaths {
 public:
  /// The positions along a path, from the start to the target.
  using Trail = std::vector<Position>;

  SinglePaths(const Game& game, int limit);

  /// Returns a path that is the only shortest one between its ends. The kinds of move take turns to
  /// be in its first half, and then to be played backwards in its second half. The path is shorter
  /// than the limit if it could not be extended, and empty if the game has no move of that kind.
  Trail grow(std::size_t turn, Random& random) const;

  /// Grows many paths, and picks up to `count` that together test the most parts of a solver.
  std::vector<Pair> most_varied(std::size_t count, Random& random) const;

 private:
  bool extend(Trail& trail, Random& random) const;

  Game game_;
  Rules rules_;
  Solver solver_;
  int limit_;
  // Moves are of one kind if they have the same direction and length, and reach the same line.
  std::vector<std::vector<Move>> kinds_;
};

}  // namespace solitaire
