#include "core/game/ranking.hpp"

namespace solitaire {
namespace {

// Appends, ascending, every way to add `pieces` pieces on the squares of `free` to `placed`.
void place(std::uint64_t placed, std::uint64_t free, int pieces, std::vector<Position>& out) {
  if (pieces == 0) {
    out.push_back(Position::from_bits(placed));
    return;
  }
  int squares_below = 0;
  for (const auto highest : SetBits(free)) {
    if (++squares_below < pieces) continue;
    place(placed | bit_at(highest), free & (bit_at(highest) - 1), pieces - 1, out);
  }
}

}  // namespace

std::uint64_t binomial(int total, int chosen) {
  if (chosen > total) return 0;
  __uint128_t ways = 1;
  for (int taken = 0; taken < chosen; ++taken) {
    ways = ways * static_cast<unsigned>(total - taken) / static_cast<unsigned>(taken + 1);
  }
  return static_cast<std::uint64_t>(ways);
}

Ranking::Ranking(const Game& game)
    : pieces_(static_cast<std::size_t>(game.pieces())), terms_(pieces_) {
  // A row of Pascal's triangle. A term too large for a Rank belongs to no position of the game.
  std::array<std::uint64_t, 65> ways{1};
  for (std::size_t index = 0; index < 64; ++index) {
    const bool past_the_board = game.board() >> index == 0;
    for (std::size_t piece = pieces_; piece > 0; --piece) {
      const bool unused = past_the_board || ways[piece] > UINT32_MAX;
      terms_[piece - 1][index] = unused ? UINT32_MAX : static_cast<Rank>(ways[piece]);
      if ((game.board() & bit_at(index)) != 0) ways[piece] += ways[piece - 1];
    }
  }
}

Position Ranking::position(Rank rank) const {
  std::uint64_t bits = 0;
  for (std::size_t piece = pieces_; piece-- > 0;) {
    // A branchless binary search for the last term that fits.
    std::size_t index = 0;
#pragma GCC unroll 6
    for (std::size_t step = 32; step > 0; step /= 2) {
      index += step * (terms_[piece][index + step] <= rank);
    }
    bits |= bit_at(index);
    rank -= terms_[piece][index];
  }
  return Position::from_bits(bits);
}

std::vector<Position> all_positions(const Game& game) {
  std::vector<Position> positions;
  positions.reserve(game.position_count());
  place(0, game.board(), game.pieces(), positions);
  return positions;
}

}  // namespace solitaire
