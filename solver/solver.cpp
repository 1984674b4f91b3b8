#include "solitaire/solver.hpp"

#include <algorithm>

#include "solver/batch.hpp"

namespace solitaire {
namespace {

// Searches from `centre`, and returns what `read` makes of the finished search.
template <typename Read>
auto search_around(const Game& game, Position centre, int moves, Read read) {
  game.require(centre);
  if (moves < 0) throw InvalidArgument("the number of moves cannot be negative");
  const RuleGraph graph(game);
  BreadthFirstSearch search(graph);
  search.run(centre, moves);
  return read(search);
}

}  // namespace

Solver::Solver(const Game& game) : workspace_(std::make_shared<Workspace>(game)) {}

const Game& Solver::game() const { return workspace_->game(); }

void Solver::compute(std::span<const Pair> pairs, AnswerSpan answers, int max_moves,
                     int threads) const {
  for (const Pair pair : pairs) {
    game().require(pair.from);
    game().require(pair.to);
  }
  search_batch(*workspace_, pairs, answers, max_moves, threads);
}

std::vector<Position> Solver::within(Position from, int moves) const {
  std::vector<Position> positions = search_around(game(), from, moves, [&](const auto& search) {
    return std::vector(search.within(moves).begin(), search.within(moves).end());
  });
  std::ranges::sort(positions);
  return positions;
}

std::vector<std::size_t> Solver::histogram(Position from, int moves) const {
  return search_around(game(), from, moves, [](const auto& search) {
    std::vector<std::size_t> counts;
    for (int at = 0; at <= search.farthest(); ++at) counts.push_back(search.at(at).size());
    return counts;
  });
}

}  // namespace solitaire
