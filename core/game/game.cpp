#include "solitaire/game.hpp"

#include <algorithm>

#include "core/game/ranking.hpp"
#include "core/game/rules.hpp"
#include "core/system/bits.hpp"
#include "core/system/format_text.hpp"
#include "solitaire/errors.hpp"

namespace solitaire {

Game::Game(int rows, int columns, int pieces) : rows_(rows), columns_(columns), pieces_(pieces) {
  if (rows < 1 || rows > kMaxSide || columns < 1 || columns > kMaxSide || rows * columns < 2) {
    throw InvalidArgument(
        format_text("there is no {}x{} board; boards run from 1x2 to 8x8", rows, columns));
  }
  const int squares = rows * columns;
  if (pieces < 1 || pieces > squares) {
    throw InvalidArgument(format_text("a {}x{} board takes from 1 to {} pieces, not {}", rows,
                                      columns, squares, pieces));
  }
  const std::uint64_t positions = binomial(squares, pieces);
  if (positions > kMaxPositions) {
    throw InvalidArgument(format_text(
        "{} make {} positions, past the limit of {}; take fewer pieces or a smaller board", name(),
        positions, kMaxPositions));
  }
  position_count_ = static_cast<std::uint32_t>(positions);
  for (int row = 0; row < rows; ++row) {
    board_ |= (bit_at(static_cast<std::size_t>(columns)) - 1) << (row * kMaxSide);
  }
}

void Game::require(Position position) const {
  if (has(position)) return;
  throw InvalidArgument(format_text("[{}] is not a position of {}", to_string(position), name()));
}

std::vector<Move> Game::moves(Position position) const {
  require(position);
  std::vector<Move> moves;
  moves.reserve(most_moves(*this));
  Rules(*this).for_each_neighbour(
      position, [&](Position next) { moves.push_back(Move::between(position, next)); });
  std::ranges::sort(moves, in_reading_order);
  return moves;
}

bool Game::is_legal(Position position, Move move) const {
  return std::ranges::contains(moves(position), move);
}

std::string Game::name() const {
  return format_text("{} piece{} on {}x{}", pieces_, pieces_ == 1 ? "" : "s", rows_, columns_);
}

}  // namespace solitaire
