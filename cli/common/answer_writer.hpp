#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/command_line.hpp"
#include "solitaire/answers.hpp"
#include "solitaire/game.hpp"

namespace solitaire::cli {

enum class Batching {
  kSmall,  ///< Each thread answers batches that fit its cache.
  kLarge,  ///< All threads answer one batch, in which as many pairs as possible can share work.
};

/// The span calls of a Database or a Solver, which must outlive this.
struct AnswerSource {
  template <typename Answer>
  using Call = std::function<void(std::span<const Pair>, std::span<Answer>, const BatchOptions&)>;

  template <typename Engine>
  AnswerSource(const Engine& engine, int limit, Batching preferred)
      : game(engine.game()),
        max_moves(limit),
        batching(preferred),
        reachable([&](auto... arguments) { engine.reachable(arguments...); }),
        distance([&](auto... arguments) { engine.distance(arguments...); }),
        path([&](auto... arguments) { engine.path(arguments...); }),
        best_moves([&](auto... arguments) { engine.best_moves(arguments...); }),
        count_paths([&](auto... arguments) { engine.count_paths(arguments...); }) {}

  Game game;
  int max_moves;
  Batching batching;
  Call<bool> reachable;
  Call<std::optional<int>> distance;
  Call<std::optional<Path>> path;
  Call<std::optional<BestMoves>> best_moves;
  Call<std::optional<PathCount>> count_paths;
};

/// The input, the output and their options, which `query` and `solve` share.
class AnswerWriter {
 public:
  explicit AnswerWriter(Options& options);

  /// Throws InvalidArgument if --svg names a file that must not be overwritten. Call it before any
  /// work.
  void check_outputs() const;

  void run(const AnswerSource& source) const;

 private:
  template <typename Answer>
  void answer_all(const AnswerSource& source, const AnswerSource::Call<Answer>& call) const;

  template <typename Answer>
  [[nodiscard]] std::string lines(const Game& game, std::span<const Pair> pairs,
                                  std::span<const Answer> answers) const;

  void draw_one(const AnswerSource& source) const;

  [[nodiscard]] std::vector<std::string> inputs() const;

  std::vector<std::string> files_;
  bool distance_ = false;
  bool path_ = false;
  bool best_moves_ = false;
  bool count_paths_ = false;
  bool boards_ = false;
  std::string svg_;
  bool json_ = false;
  int threads_ = 0;
};

}  // namespace solitaire::cli
