#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "solitaire/answers.hpp"
#include "solitaire/errors.hpp"
#include "solitaire/game.hpp"
#include "solitaire/position.hpp"

namespace solitaire {

/// A limit that every pair meets: any position can reach any other.
inline constexpr int kAnyMoves = std::numeric_limits<int>::max();

class Workspace;

/// Answers by live search, with no database. Safe to call from many threads at once. A Solver and
/// its copies keep their tables and working memory until the last of them ends, so reuse one.
///
/// Every query throws InvalidArgument for a negative limit or a position of another game.
class Solver {
 public:
  static constexpr int kStandardMoves = solitaire::kStandardMoves;

  explicit Solver(const Game& game = {});

  [[nodiscard]] const Game& game() const;

  [[nodiscard]] bool reachable(Position from, Position to, int max_moves = kStandardMoves) const;

  /// The fewest moves, or nothing if that is more than `max_moves`.
  [[nodiscard]] std::optional<int> distance(Position from, Position to,
                                            int max_moves = kStandardMoves) const;

  /// A shortest path, or nothing if it is longer than `max_moves`.
  [[nodiscard]] std::optional<Path> path(Position from, Position to,
                                         int max_moves = kStandardMoves) const;

  /// The moves that start a shortest path, or nothing if that is longer than `max_moves`.
  [[nodiscard]] std::optional<BestMoves> best_moves(Position from, Position to,
                                                    int max_moves = kStandardMoves) const;

  /// The number of shortest paths, or nothing if they are longer than `max_moves`.
  [[nodiscard]] std::optional<PathCount> count_paths(Position from, Position to,
                                                     int max_moves = kStandardMoves) const;

  /// The same answers for many pairs. Pairs with a common start or target, in any order, share one
  /// search where that is faster. `answers` must be as long as `pairs`.
  void reachable(std::span<const Pair> pairs, std::span<bool> answers,
                 const BatchOptions& options = {}) const;
  void distance(std::span<const Pair> pairs, std::span<std::optional<int>> answers,
                const BatchOptions& options = {}) const;
  void path(std::span<const Pair> pairs, std::span<std::optional<Path>> answers,
            const BatchOptions& options = {}) const;
  void best_moves(std::span<const Pair> pairs, std::span<std::optional<BestMoves>> answers,
                  const BatchOptions& options = {}) const;
  void count_paths(std::span<const Pair> pairs, std::span<std::optional<PathCount>> answers,
                   const BatchOptions& options = {}) const;

  /// The positions within `moves` of `from`, ascending.
  [[nodiscard]] std::vector<Position> within(Position from, int moves) const;

  /// Element k: the number of positions exactly k moves from `from`. It ends at `moves`, or sooner
  /// at the farthest position.
  [[nodiscard]] std::vector<std::size_t> histogram(Position from, int moves) const;

 private:
  std::shared_ptr<Workspace> workspace_;
};

}  // namespace solitaire
