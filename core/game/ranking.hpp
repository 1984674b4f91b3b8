#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/system/bits.hpp"
#include "solitaire/game.hpp"

namespace solitaire {

/// The ways to choose `chosen` of `total` things, for a total of at most 64.
std::uint64_t binomial(int total, int chosen);

/// A position's place, from 0, among all positions of its game in ascending order.
using Rank = std::uint32_t;

/// Packs a position into its rank, whatever order the pieces were given in.
class Ranking {
 public:
  explicit Ranking(const Game& game);

  /// The position must belong to the game.
  [[nodiscard]] Rank rank(Position position) const {
    // A length known when compiling unrolls the loop, so the standard game has its own.
    return pieces_ == 4 ? sum(4, position) : sum(pieces_, position);
  }

  /// The rank must be less than the game's number of positions.
  [[nodiscard]] Position position(Rank rank) const;

 private:
  using Terms = std::array<Rank, 64>;

  [[nodiscard]] Rank sum(std::size_t pieces, Position position) const {
    Rank total = 0;
    std::uint64_t rest = position.bits();
#pragma GCC unroll 4
    for (std::size_t piece = 0; piece < pieces; ++piece) {
      // Unlike lowest_bit(), this promises the compiler a result under 64.
      total += terms_[piece][static_cast<std::size_t>(__builtin_ctzll(rest))];
      rest &= rest - 1;
    }
    return total;
  }

  std::size_t pieces_;
  // The k-th piece on the board's s-th square, both from 0, adds binomial(s, k + 1). A bit that is
  // off the board has the term of the next square, so terms ascend.
  std::vector<Terms> terms_;
};

/// Every position of the game, each at its rank.
std::vector<Position> all_positions(const Game& game);

}  // namespace solitaire
