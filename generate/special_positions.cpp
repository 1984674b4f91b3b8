#include "generate/special_positions.hpp"

#include <algorithm>
#include <array>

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

// Adds the missing pieces on `squares`, and anywhere once those are full.
Position placed_on(const Game& game, std::uint64_t squares, Random& random, Position start = {}) {
  return random.fill(random.fill(start, squares, game.pieces()), game.board(), game.pieces());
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

Position corner_position(const Game& game, Random& random) {
  const std::uint64_t middle = area(game, {3, 1}, game.rows() - 4, game.columns()) |
                               area(game, {1, 3}, game.rows(), game.columns() - 4);
  return placed_on(game, edges(game) & ~middle, random);
}

Position last_row_position(const Game& game, Random& random) {
  return placed_on(game, area(game, {game.rows(), 1}, 1, game.columns()), random,
                   {{game.rows(), game.columns()}});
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
      return corner_position(game, random);
    case 5:
      return symmetric_position(game, random);
    default:
      return uniform_position(game, random);
  }
}

}  // namespace solitaire
