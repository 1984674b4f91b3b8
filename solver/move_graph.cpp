#include "solver/move_graph.hpp"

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

}  // namespace solitaire
