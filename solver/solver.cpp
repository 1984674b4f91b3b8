#include "solitaire/solver.hpp"

#include <algorithm>

#include "solver/ball.hpp"
#include "solver/batch.hpp"

namespace solitaire {
namespace {

Ball ball_around(const Game& game, Position centre, int moves) {
  game.require(centre);
  if (moves < 0) throw InvalidArgument("the number of moves cannot be negative");
  return {game, centre, moves};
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
  std::visit([&](auto span) { SearchBatch(*workspace_, pairs, span, max_moves).run(threads); },
             answers);
}

std::vector<Position> Solver::within(Position from, int moves) const {
  const Ball ball = ball_around(game(), from, moves);
  std::vector<Position> positions(ball.positions().begin(), ball.positions().end());
  std::ranges::sort(positions);
  return positions;
}

std::vector<std::size_t> Solver::histogram(Position from, int moves) const {
  return ball_around(game(), from, moves).histogram();
}

}  // namespace solitaire
