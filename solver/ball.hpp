#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/game/ranking.hpp"

namespace solitaire {

/// The positions within some moves of a centre, by one breadth-first search. Unlike Sweep it needs
/// no MoveGraph, so it costs little more than the positions that it reaches.
class Ball {
 public:
  Ball(const Game& game, Position centre, int max_moves);

  /// Nearest first. Those at one distance are in the order of their first shortest paths from the
  /// centre, taking moves in the order that Rules does.
  [[nodiscard]] std::span<const Position> positions() const { return positions_; }

  /// Element k: the number of positions at distance k, up to the greatest that was reached.
  [[nodiscard]] const std::vector<std::size_t>& histogram() const { return histogram_; }

  [[nodiscard]] std::optional<int> distance(Position position) const {
    const int mark = marks_[ranking_.rank(position)];
    return mark == 0 ? std::nullopt : std::optional(mark - 1);
  }

 private:
  Ranking ranking_;
  std::vector<std::uint8_t> marks_;  // By rank: the distance plus 1, or 0 if outside.
  std::vector<Position> positions_;
  std::vector<std::size_t> histogram_;
};

}  // namespace solitaire
