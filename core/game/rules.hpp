#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/system/bits.hpp"
#include "solitaire/game.hpp"

namespace solitaire {

struct Direction {
  int down;
  int right;
};

inline constexpr std::array<Direction, 4> kDirections{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

/// The square `count` squares on, which may be off the board.
constexpr Square advance(Square from, Direction direction, int count = 1) {
  return {from.row + count * direction.down, from.column + count * direction.right};
}

/// The legal moves of one game.
class Rules {
 public:
  explicit Rules(const Game& game) {
    const auto bit_of = [&](Square square) { return game.has(square) ? square.bit() : 0; };
    for (const auto index : SetBits(game.board())) {
      const Square from = Square::at(static_cast<int>(index));
      for (std::size_t way = 0; way < kDirections.size(); ++way) {
        rays_[index][way] = {bit_of(advance(from, kDirections[way])),
                             bit_of(advance(from, kDirections[way], 2))};
      }
    }
  }

  /// Calls `visit` with each position that is one move away.
  template <typename Visit>
  void for_each_neighbour(Position position, Visit visit) const {
    const std::uint64_t occupied = position.bits();
    for (const auto from : SetBits(occupied)) {
      const std::uint64_t others = occupied ^ bit_at(from);
#pragma GCC unroll 4
      for (const Ray& ray : rays_[from]) {
        const std::uint64_t to = ((ray.step & occupied) != 0 ? ray.jump : ray.step) & ~occupied;
        if (to != 0) visit(Position::from_bits(others | to));
      }
    }
  }

  [[nodiscard]] std::vector<Position> neighbours(Position position) const {
    std::vector<Position> found;
    found.reserve(kDirections.size() * count_bits(position.bits()));
    for_each_neighbour(position, [&](Position neighbour) { found.push_back(neighbour); });
    return found;
  }

 private:
  // The next two squares in one direction; zero where the board ends.
  struct Ray {
    std::uint64_t step;
    std::uint64_t jump;
  };

  std::array<std::array<Ray, kDirections.size()>, 64> rays_{};
};

}  // namespace solitaire
