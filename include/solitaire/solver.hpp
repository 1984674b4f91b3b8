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

/// Answers Engine's questions by live search, with no database. In a call for many pairs, those
/// with a common start or target share one search where that is faster.
///
/// A Solver and its copies keep their tables and working memory until the last of them ends, so
/// reuse one.
class Solver : public Engine {
 public:
  static constexpr int kStandardMoves = solitaire::kStandardMoves;

  explicit Solver(const Game& game = {});

  [[nodiscard]] const Game& game() const override;
  [[nodiscard]] std::vector<Position> within(Position from, int moves) const override;

  /// Element k: the number of positions exactly k moves from `from`. It ends at `moves`, or sooner
  /// at the farthest position.
  [[nodiscard]] std::vector<std::size_t> histogram(Position from, int moves) const;

 private:
  void compute(std::span<const Pair> pairs, AnswerSpan answers, int max_moves,
               int threads) const override;

  std::shared_ptr<Workspace> workspace_;
};

}  // namespace solitaire
