#include "solitaire/solver.hpp"

#include <algorithm>

#include "core/system/format_text.hpp"
#include "solver/ball.hpp"
#include "solver/batch.hpp"

namespace solitaire {
namespace {

int checked_limit(int max_moves) {
  if (max_moves < 0) throw InvalidArgument("the number of moves cannot be negative");
  return max_moves;
}

void require_pair(const Game& game, Pair pair) {
  game.require(pair.from);
  game.require(pair.to);
}

template <typename Answer>
Answer answer_one(Workspace& workspace, Pair pair, int max_moves) {
  require_pair(workspace.game(), pair);
  Answer answer{};
  SingleSearch(workspace, checked_limit(max_moves)).answer(pair, answer);
  return answer;
}

template <typename Answer>
void answer_many(Workspace& workspace, std::span<const Pair> pairs, std::span<Answer> answers,
                 const BatchOptions& options) {
  if (answers.size() != pairs.size()) {
    throw InvalidArgument(
        format_text("{} pairs need as many answers, not {}", pairs.size(), answers.size()));
  }
  for (const Pair pair : pairs) require_pair(workspace.game(), pair);
  const int max_moves = checked_limit(options.max_moves.value_or(kStandardMoves));
  SearchBatch(workspace, pairs, answers, max_moves).run(options.threads);
}

Ball ball_around(const Game& game, Position centre, int moves) {
  game.require(centre);
  return {game, centre, checked_limit(moves)};
}

}  // namespace

Solver::Solver(const Game& game) : workspace_(std::make_shared<Workspace>(game)) {}

const Game& Solver::game() const { return workspace_->game(); }

bool Solver::reachable(Position from, Position to, int max_moves) const {
  return answer_one<bool>(*workspace_, {from, to}, max_moves);
}

std::optional<int> Solver::distance(Position from, Position to, int max_moves) const {
  return answer_one<std::optional<int>>(*workspace_, {from, to}, max_moves);
}

std::optional<Path> Solver::path(Position from, Position to, int max_moves) const {
  return answer_one<std::optional<Path>>(*workspace_, {from, to}, max_moves);
}

std::optional<BestMoves> Solver::best_moves(Position from, Position to, int max_moves) const {
  return answer_one<std::optional<BestMoves>>(*workspace_, {from, to}, max_moves);
}

std::optional<PathCount> Solver::count_paths(Position from, Position to, int max_moves) const {
  return answer_one<std::optional<PathCount>>(*workspace_, {from, to}, max_moves);
}

void Solver::reachable(std::span<const Pair> pairs, std::span<bool> answers,
                       const BatchOptions& options) const {
  answer_many(*workspace_, pairs, answers, options);
}

void Solver::distance(std::span<const Pair> pairs, std::span<std::optional<int>> answers,
                      const BatchOptions& options) const {
  answer_many(*workspace_, pairs, answers, options);
}

void Solver::path(std::span<const Pair> pairs, std::span<std::optional<Path>> answers,
                  const BatchOptions& options) const {
  answer_many(*workspace_, pairs, answers, options);
}

void Solver::best_moves(std::span<const Pair> pairs, std::span<std::optional<BestMoves>> answers,
                        const BatchOptions& options) const {
  answer_many(*workspace_, pairs, answers, options);
}

void Solver::count_paths(std::span<const Pair> pairs, std::span<std::optional<PathCount>> answers,
                         const BatchOptions& options) const {
  answer_many(*workspace_, pairs, answers, options);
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
