#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/game/ranking.hpp"
#include "solitaire/game.hpp"

namespace solitaire {

/// Every move of a game, listed once for the sake of many searches. Knows nothing of symmetries.
class MoveGraph {
 public:
  explicit MoveGraph(const Game& game);

  [[nodiscard]] std::size_t size() const { return positions_.size(); }
  [[nodiscard]] Rank rank(Position position) const { return ranking_.rank(position); }
  [[nodiscard]] Position position(Rank rank) const { return positions_[rank]; }

  [[nodiscard]] std::span<const Rank> neighbours(Rank rank) const {
    return {neighbours_.data() + starts_[rank], neighbours_.data() + starts_[rank + 1]};
  }

 private:
  Ranking ranking_;
  std::vector<Position> positions_;
  std::vector<std::uint32_t> starts_;
  std::vector<Rank> neighbours_;
};

/// Breadth-first search from one position. Made to be reused, by one thread at a time.
class Sweep {
 public:
  static constexpr int kUnreached = UINT8_MAX;

  explicit Sweep(const MoveGraph& graph);

  void run(Rank start, int max_moves = kUnreached - 1);

  [[nodiscard]] int distance(Rank rank) const { return distances_[rank]; }

  /// The greatest distance that the search reached.
  [[nodiscard]] int farthest() const { return static_cast<int>(ends_.size()) - 1; }

  [[nodiscard]] std::span<const Rank> within(int moves) const;

  [[nodiscard]] std::span<const Rank> at(int moves) const {
    return within(moves).subspan(moves == 0 ? 0 : within(moves - 1).size());
  }

 private:
  const MoveGraph& graph_;
  std::vector<std::uint8_t> distances_;
  std::vector<Rank> queue_;
  std::vector<std::size_t> ends_{0};  // By distance: where its positions end in the queue.
};

}  // namespace solitaire
