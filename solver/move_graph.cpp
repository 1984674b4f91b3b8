#include "solver/move_graph.hpp"

#include <algorithm>

#include "core/game/rules.hpp"

namespace solitaire {

MoveGraph::MoveGraph(const Game& game) : ranking_(game), positions_(all_positions(game)) {
  const Rules rules(game);
  starts_.reserve(size() + 1);
  neighbours_.reserve(size() * most_moves(game));
  starts_.push_back(0);
  for (const Position from : positions_) {
    rules.for_each_neighbour(from, [&](Position to) { neighbours_.push_back(rank(to)); });
    starts_.push_back(static_cast<std::uint32_t>(neighbours_.size()));
  }
}

Sweep::Sweep(const MoveGraph& graph)
    : graph_(graph), distances_(graph.size(), kUnreached), queue_(graph.size() + 1) {}

void Sweep::run(Rank start, int max_moves) {
  std::uint8_t* const distances = distances_.data();
  for (const Rank rank : within(farthest())) distances[rank] = kUnreached;
  distances[start] = 0;
  queue_[0] = start;
  ends_ = {1};
  for (int moves = 1; moves <= max_moves; ++moves) {
    Rank* next = &queue_[ends_.back()];
    for (const Rank from : at(moves - 1)) {
      for (const Rank to : graph_.neighbours(from)) {
        // Branchless append: whether a position is new cannot be predicted.
        const std::uint8_t known = distances[to];
        *next = to;
        next += known == kUnreached;
        distances[to] = std::min(known, static_cast<std::uint8_t>(moves));
      }
    }
    const auto end = static_cast<std::size_t>(next - queue_.data());
    if (end == ends_.back()) break;
    ends_.push_back(end);
  }
}

std::span<const Rank> Sweep::within(int moves) const {
  return std::span(queue_).first(ends_[static_cast<std::size_t>(std::min(moves, farthest()))]);
}

}  // namespace solitaire
