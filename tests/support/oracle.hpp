// The game played on a grid of characters. It shares no logic with the product.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "solitaire/answers.hpp"
#include "solitaire/game.hpp"

namespace solitaire::test {

class Oracle {
 public:
  explicit Oracle(const Game& game) : game_(game) {}

  [[nodiscard]] std::vector<Position> all_positions() const;

  /// In reading order of the square left, then of the square reached.
  [[nodiscard]] std::vector<Move> moves(Position position) const;

  /// The distance of every position within `max_moves`.
  [[nodiscard]] std::map<Position, int> distances(Position from, int max_moves = 1000) const;

  [[nodiscard]] std::optional<int> distance(Pair pair, int max_moves) const;

  struct Ways {
    BestMoves best;
    PathCount count;
  };

  /// How every position best gets to `target`.
  [[nodiscard]] std::map<Position, Ways> ways_to(Position target) const;

  /// Whether every move is legal and the last one reaches the target.
  [[nodiscard]] bool replays(Pair pair, const Path& path) const;

 private:
  Game game_;
};

}  // namespace solitaire::test
