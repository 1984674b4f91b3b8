// The questions that both Database and Solver answer.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "solitaire/game.hpp"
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

/// Room for the answers to many pairs. The type of the elements chooses the question.
using AnswerSpan =
    std::variant<std::span<bool>, std::span<std::optional<int>>, std::span<std::optional<Path>>,
                 std::span<std::optional<BestMoves>>, std::span<std::optional<PathCount>>>;

/// A Database or a Solver. Safe to call from many threads at once.
///
/// The limit, `max_moves`, is kStandardMoves unless it is given. Every call throws InvalidArgument
/// for a negative limit or a position of another game.
class Engine {
 public:
  virtual ~Engine() = default;

  [[nodiscard]] virtual const Game& game() const = 0;

  [[nodiscard]] bool reachable(Position from, Position to,
                               std::optional<int> max_moves = {}) const {
    return answer_one<bool>({from, to}, max_moves);
  }

  /// The fewest moves, or nothing if that is more than `max_moves`.
  [[nodiscard]] std::optional<int> distance(Position from, Position to,
                                            std::optional<int> max_moves = {}) const {
    return answer_one<std::optional<int>>({from, to}, max_moves);
  }

  /// A shortest path, or nothing if it is longer than `max_moves`.
  [[nodiscard]] std::optional<Path> path(Position from, Position to,
                                         std::optional<int> max_moves = {}) const {
    return answer_one<std::optional<Path>>({from, to}, max_moves);
  }

  /// The moves that start a shortest path, or nothing if that is longer than `max_moves`.
  [[nodiscard]] std::optional<BestMoves> best_moves(Position from, Position to,
                                                    std::optional<int> max_moves = {}) const {
    return answer_one<std::optional<BestMoves>>({from, to}, max_moves);
  }

  /// The number of shortest paths, or nothing if they are longer than `max_moves`.
  [[nodiscard]] std::optional<PathCount> count_paths(Position from, Position to,
                                                     std::optional<int> max_moves = {}) const {
    return answer_one<std::optional<PathCount>>({from, to}, max_moves);
  }

  /// The same five questions for many pairs, which is faster. `answers` must be as long as `pairs`.
  void reachable(std::span<const Pair> pairs, std::span<bool> answers,
                 const BatchOptions& options = {}) const {
    answer(pairs, answers, options);
  }
  void distance(std::span<const Pair> pairs, std::span<std::optional<int>> answers,
                const BatchOptions& options = {}) const {
    answer(pairs, answers, options);
  }
  void path(std::span<const Pair> pairs, std::span<std::optional<Path>> answers,
            const BatchOptions& options = {}) const {
    answer(pairs, answers, options);
  }
  void best_moves(std::span<const Pair> pairs, std::span<std::optional<BestMoves>> answers,
                  const BatchOptions& options = {}) const {
    answer(pairs, answers, options);
  }
  void count_paths(std::span<const Pair> pairs, std::span<std::optional<PathCount>> answers,
                   const BatchOptions& options = {}) const {
    answer(pairs, answers, options);
  }

  /// Whichever of the five questions `answers` has room for.
  void answer(std::span<const Pair> pairs, AnswerSpan answers,
              const BatchOptions& options = {}) const;

  /// The positions within `moves` of `from`, ascending.
  [[nodiscard]] virtual std::vector<Position> within(Position from, int moves) const = 0;

  /// The positions that are exactly `moves` from `from`, ascending.
  [[nodiscard]] std::vector<Position> at_distance(Position from, int moves) const;

 private:
  // There are as many answers as pairs, and the limit is not negative.
  virtual void compute(std::span<const Pair> pairs, AnswerSpan answers, int max_moves,
                       int threads) const = 0;

  template <typename Answer>
  [[nodiscard]] Answer answer_one(Pair pair, std::optional<int> max_moves) const {
    Answer result{};
    answer({&pair, 1}, std::span(&result, 1), {.max_moves = max_moves});
    return result;
  }
};

}  // namespace solitaire
