#pragma once

#include <array>
#include <cstdint>
#include <span>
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
    return terms_.size() == 4 ? sum(std::span(terms_).first<4>(), position)
                              : sum(std::span(terms_), position);
  }

 private:
  using Terms = std::array<Rank, 64>;

  template <std::size_t Pieces>
  static Rank sum(std::span<const Terms, Pieces> pieces, Position position) {
    Rank total = 0;
    std::uint64_t rest = position.bits();
    for (const Terms& terms : pieces) {
      total += terms[lowest_bit(rest)];
      rest &= rest - 1;
    }
    return total;
  }

  // The k-th piece on the board's s-th square, both from 0, adds binomial(s, k + 1).
  std::vector<Terms> terms_;
};

/// Every position of the game, each at its rank.
std::vector<Position> all_positions(const Game& game);

}  // namespace solitaire
