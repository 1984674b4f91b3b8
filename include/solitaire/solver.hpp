#pragma once

#include <limits>
#include <memory>
#include <optional>

#include "solitaire/errors.hpp"
#include "solitaire/game.hpp"
#include "solitaire/position.hpp"

namespace solitaire {

/// A limit that every pair meets: any position can reach any other.
inline constexpr int kAnyMoves = std::numeric_limits<int>::max();

/// Answers by breadth-first search from both ends, with no database. Safe to call from many threads
/// at once; each keeps a byte a position of working memory until it ends.
///
/// Every query throws InvalidArgument for a negative limit or a position of another game.
class Solver {
 public:
  static constexpr int kStandardMoves = solitaire::kStandardMoves;

  explicit Solver(const Game& game = {});

  [[nodiscard]] bool reachable(Position from, Position to, int max_moves = kStandardMoves) const {
    return distance(from, to, max_moves).has_value();
  }

  /// The fewest moves, or nothing if that is more than `max_moves`.
  [[nodiscard]] std::optional<int> distance(Position from, Position to,
                                            int max_moves = kStandardMoves) const;

  /// A shortest path, or nothing if it is longer than `max_moves`.
  [[nodiscard]] std::optional<Path> path(Position from, Position to,
                                         int max_moves = kStandardMoves) const;

 private:
  class Search;
  struct Tables;
  std::shared_ptr<const Tables> tables_;
};

}  // namespace solitaire
