#include "verify/hard_pairs.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "core/game/rules.hpp"
#include "core/game/symmetry.hpp"

namespace solitaire {
namespace {

using Ends = RandomWalker::Ends;

// A small game may have no room for a pattern at all.
constexpr int kAttempts = 16;

// One piece's journey, legal or not, and what it needs of the other squares.
struct Pattern {
  Square from;
  Square to;
  std::vector<Square> occupied = {};
  std::vector<Square> empty = {};
};

Square random_square(const Game& game, Random& random) {
  const int row = random.between(1, game.rows());
  return {row, random.between(1, game.columns())};
}

// The positions before and after the journey, if it fits the game.
std::optional<Pair> play(const Game& game, const Pattern& pattern, Random& random) {
  std::uint64_t pieces = 0;
  std::uint64_t spaces = 0;
  const auto mark = [&](std::uint64_t& bits, Square square) {
    if (game.has(square)) bits |= square.bit();
    return game.has(square);
  };
  const bool fits =
      mark(pieces, pattern.from) && mark(spaces, pattern.to) &&
      std::ranges::all_of(pattern.occupied, [&](auto at) { return mark(pieces, at); }) &&
      std::ranges::all_of(pattern.empty, [&](auto at) { return mark(spaces, at); });
  const Position before =
      random.fill(Position::from_bits(pieces), game.board() & ~spaces, game.pieces());
  if (!fits || (pieces & spaces) != 0 || !game.has(before)) return std::nullopt;
  return Pair{before, Move{pattern.from, pattern.to}.apply(before)};
}

// Where a solver lands that lets a move run off the board: in the same line, or in the next row as
// with squares numbered in reading order.
Square wrapped(const Game& game, Square square, bool into_next_row) {
  const int carry = square.column < 1 ? -1 : (square.column - 1) / game.columns();
  const int row = square.row + (into_next_row ? carry : 0);
  return {(row - 1 + 2 * game.rows()) % game.rows() + 1,
          (square.column - 1 + 2 * game.columns()) % game.columns() + 1};
}

Pattern illegal_move(const Game& game, Random& random) {
  Square from = random_square(game, random);
  const Direction way = random.pick(kDirections);
  const Direction other = random.pick(kDirections);
  const auto ahead = [&](int count) { return advance(from, way, count); };
  switch (random.below(6)) {
    case 0:  // A jump over two pieces.
      return {from, ahead(3), {ahead(1), ahead(2)}};
    case 1:  // Two jumps as one move.
      return {from, advance(ahead(2), other, 2), {ahead(1), advance(ahead(2), other)}, {ahead(2)}};
    case 2:  // A diagonal step, or a jump over nothing.
      return {from, advance(ahead(1), other), {}, {ahead(1)}};
    case 3:  // A diagonal jump.
      return {from, advance(ahead(2), other, 2), {advance(ahead(1), other)}};
    case 4:  // A step round the edge.
      while (game.has(ahead(1))) from = ahead(1);
      return {from, wrapped(game, ahead(1), random.coin())};
    default: {  // A jump round the edge.
      while (game.has(ahead(2))) from = ahead(1);
      const bool into_next_row = random.coin();
      return {
          from, wrapped(game, ahead(2), into_next_row), {wrapped(game, ahead(1), into_next_row)}};
    }
  }
}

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

}  // namespace

HardPairs::HardPairs(const Database& database, int limit)
    : game_(database.game()),
      limit_(limit),
      walker_(database),
      rim_(game_.board() & ~area(game_, {2, 2}, game_.rows() - 2, game_.columns() - 2)) {}

Pair HardPairs::operator()(Random& random) const {
  const std::size_t percent = random.below(100);
  if (percent < 24) return needing_a_jump(random);
  if (percent < 48) return tempting_a_looser_rule(random);
  if (percent < 60) return at_the_limit(any_kind(random), Ends::kBoth, random);
  const Position start = any_kind(random);
  if (percent < 82) return at_the_limit(start, Ends::kTarget, random);
  if (percent < 90) return {start, any_kind(random)};
  if (percent < 95) return {start, apply_symmetry(game_, random.pick(orientations(game_)), start)};
  if (percent < 97) return {start, start};
  return walker_
      .walk_apart({start, start}, random.between(1, std::max(1, limit_)), Ends::kTarget, random)
      .pair;
}

Pair HardPairs::at_the_limit(Position start, Ends ends, Random& random) const {
  const int distance = random.between(limit_, limit_ + 1);
  const Pair pair = walker_.walk_apart({start, start}, distance, ends, random).pair;
  return random.coin() ? pair : Pair{pair.to, pair.from};
}

// With no move to spare, a solver that lacks this jump is likely to say NO.
Pair HardPairs::needing_a_jump(Random& random) const {
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    const Square from = random_square(game_, random);
    const Direction way = random.pick(kDirections);
    if (const auto pair =
            play(game_, {from, advance(from, way, 2), {advance(from, way)}}, random)) {
      return walker_.walk_apart(*pair, limit_, Ends::kBoth, random).pair;
    }
  }
  return at_the_limit(any_kind(random), Ends::kBoth, random);
}

// One move too far, with a short cut on the way for a solver that allows the illegal move.
Pair HardPairs::tempting_a_looser_rule(Random& random) const {
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    if (const auto pair = play(game_, illegal_move(game_, random), random)) {
      return walker_.walk_apart(*pair, limit_ + 1, Ends::kBoth, random).pair;
    }
  }
  return at_the_limit(any_kind(random), Ends::kBoth, random);
}

Position HardPairs::on(std::uint64_t squares, Random& random) const {
  return random.fill(random.fill({}, squares, game_.pieces()), game_.board(), game_.pieces());
}

Position HardPairs::clustered(Random& random) const {
  constexpr std::array<std::array<int, 2>, 6> kSizes{
      {{2, 2}, {2, 3}, {3, 2}, {3, 3}, {1, 5}, {5, 1}}};
  const auto [rows, columns] = random.pick(kSizes);
  const Square corner = random_square(game_, random);
  return on(area(game_,
                 {std::min(corner.row, game_.rows() - rows + 1),
                  std::min(corner.column, game_.columns() - columns + 1)},
                 rows, columns),
            random);
}

Position HardPairs::symmetric(Random& random) const {
  const Orientation symmetry = random.pick(orientations(game_).subspan(1));
  Position position;
  for (int attempt = 0; attempt < kAttempts * game_.pieces() && !game_.has(position); ++attempt) {
    Position grown = random.fill(position, game_.board(), position.pieces() + 1);
    for (int turns = 1; turns < 4; ++turns) {
      grown = Position::from_bits(grown.bits() | apply_symmetry(game_, symmetry, grown).bits());
    }
    if (grown.pieces() <= game_.pieces()) position = grown;
  }
  return random.fill(position, game_.board(), game_.pieces());
}

Position HardPairs::any_kind(Random& random) const {
  const int rows = game_.rows();
  const int columns = game_.columns();
  switch (random.below(8)) {
    case 0:
    case 1:
    case 2:
      return clustered(random);
    case 3:
      return on(rim_, random);
    case 4:  // The corners, and the rim next to them.
      return on(
          rim_ & ~area(game_, {3, 1}, rows - 4, columns) & ~area(game_, {1, 3}, rows, columns - 4),
          random);
    case 5:
      return symmetric(random);
    default:
      return on(game_.board(), random);
  }
}

}  // namespace solitaire
