#include "generate/random_positions.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "core/game/symmetry.hpp"

namespace solitaire {
namespace {

// The squares of a rectangle, as far as they are on the board.
std::uint64_t area(const Game& game, Square corner, int rows, int columns) {
  std::uint64_t bits = 0;
  for (int row = corner.row; row < corner.row + rows; ++row) {
    for (int column = corner.column; column < corner.column + columns; ++column) {
      if (const Square square{row, column}; game.has(square)) bits |= square.bit();
    }
  }
  return bits;
}

std::uint64_t edges(const Game& game) {
  return game.board() & ~area(game, {2, 2}, game.rows() - 2, game.columns() - 2);
}

// Puts the pieces on `squares`, and anywhere once those are full.
Position placed_on(const Game& game, std::uint64_t squares, Random& random) {
  return random.fill(random.fill({}, squares, game.pieces()), game.board(), game.pieces());
}

Position clustered_position(const Game& game, Random& random) {
  constexpr std::array<std::array<int, 2>, 6> kSizes{
      {{2, 2}, {2, 3}, {3, 2}, {3, 3}, {1, 5}, {5, 1}}};
  const auto [rows, columns] = random.pick(kSizes);
  const Square corner{std::min(random.between(1, game.rows()), game.rows() - rows + 1),
                      std::min(random.between(1, game.columns()), game.columns() - columns + 1)};
  return placed_on(game, area(game, corner, rows, columns), random);
}

Position symmetric_position(const Game& game, Random& random) {
  const Orientation symmetry = random.pick(orientations(game).subspan(1));
  Position position;
  // The number of pieces may allow no position with this symmetry.
  for (int attempt = 0; attempt < 16 * game.pieces() && !game.has(position); ++attempt) {
    Position grown = random.fill(position, game.board(), position.pieces() + 1);
    for (int turns = 1; turns < 4; ++turns) {
      grown = Position::from_bits(grown.bits() | apply_symmetry(game, symmetry, grown).bits());
    }
    if (grown.pieces() <= game.pieces()) position = grown;
  }
  return random.fill(position, game.board(), game.pieces());
}

}  // namespace

Position uniform_position(const Game& game, Random& random) {
  return random.fill({}, game.board(), game.pieces());
}

Position last_position(const Game& game) {
  const std::vector<Square> squares = Position::from_bits(game.board()).squares();
  return Position(std::span(squares).last(static_cast<std::size_t>(game.pieces())));
}

Position scattered_position(const Game& game, Random& random) {
  constexpr std::uint64_t kFirstColumn = 0x0101'0101'0101'0101;
  std::uint64_t bits =
      apply_symmetry(game, random.pick(orientations(game)), Position{{1, 1}}).bits();
  for (int placed = 1; placed < game.pieces(); ++placed) {
    // Spread out from the pieces a step at a time, and take one of the last squares to be reached.
    std::uint64_t farthest = 0;
    for (std::uint64_t near = bits; (game.board() & ~near) != 0;) {
      farthest = game.board() & ~near;
      near |= near << 8 | near >> 8 | (near << 1 & ~kFirstColumn) | (near & ~kFirstColumn) >> 1;
    }
    bits |= random.bit_of(farthest);
  }
  return Position::from_bits(bits);
}

Position position_before(const Game& game, Move move, Random& random) {
  const Square middle{(move.from.row + move.to.row) / 2, (move.from.column + move.to.column) / 2};
  const int reach = random.pick(std::array{1, 2, 2, 3, 3, kMaxSide});
  const std::uint64_t near =
      area(game, {middle.row - reach, middle.column - reach}, 2 * reach + 1, 2 * reach + 1);
  const Position needed = move.is_jump() ? Position{move.from, middle} : Position{move.from};
  return random.fill(random.fill(needed, near & ~move.to.bit(), game.pieces()),
                     game.board() & ~move.to.bit(), game.pieces());
}

Position special_position(const Game& game, Random& random) {
  switch (random.below(8)) {
    case 0:
    case 1:
    case 2:
      return clustered_position(game, random);
    case 3:
      return placed_on(game, edges(game), random);
    case 4:
      return symmetric_position(game, random);
    default:
      return uniform_position(game, random);
  }
}

RandomWalker::Result RandomWalker::walk_apart(Pair pair, int distance, Ends ends,
                                              Random& random) const {
  const int nearer = std::max(0, distance - 1);
  const std::optional<int> initial = engine_for(nearer).distance(pair.from, pair.to, nearer);
  for (int current = initial.value_or(distance); current < distance; ++current) {
    const bool moved =
        (ends == Ends::kBoth && random.coin() && move_away(pair.from, pair.to, current, random)) ||
        move_away(pair.to, pair.from, current, random);
    if (!moved) return {pair, false};
  }
  return {pair, true};
}

bool RandomWalker::move_away(Position& moving, Position fixed, int distance, Random& random) const {
  std::vector<Position> untried = rules_.neighbours(moving);
  for (; !untried.empty(); untried.pop_back()) {
    std::swap(untried[random.below(untried.size())], untried.back());
    if (!engine_for(distance).reachable(fixed, untried.back(), distance)) {
      moving = untried.back();
      return true;
    }
  }
  return false;
}

}  // namespace solitaire
