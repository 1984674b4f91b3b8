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

Ranking::Ranking(const Game& game) : terms_(static_cast<std::size_t>(game.pieces())) {
  int piece = 0;
  for (auto& terms : terms_) {
    ++piece;
    int square = 0;
    // A term too large for a Rank belongs to no position of a game within the limit.
    for (const auto index : SetBits(game.board())) {
      terms[index] = static_cast<Rank>(binomial(square++, piece));
    }
  }
}

std::vector<Position> all_positions(const Game& game) {
  std::vector<Position> positions;
  positions.reserve(game.position_count());
  place(0, game.board(), game.pieces(), positions);
  return positions;
}

}  // namespace solitaire
