#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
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

/// A bound on the legal moves of any position. From each direction a piece can leave in one way,
/// and an empty square can be entered in two.
inline std::size_t most_moves(const Game& game) {
  const int empty = game.rows() * game.columns() - game.pieces();
  return kDirections.size() * static_cast<std::size_t>(std::min(game.pieces(), 2 * empty));
}

/// The order in which users see a position's moves.
constexpr bool in_reading_order(Move left, Move right) {
  return std::pair(left.from.index(), left.to.index()) <
         std::pair(right.from.index(), right.to.index());
}

/// One piece's try in one direction: a jump if the next square is occupied, else a step.
struct Attempt {
  std::size_t square;     ///< The piece's bit index.
  std::size_t direction;  ///< An index into kDirections.
  bool is_jump;
  bool is_legal;
  Position result;  ///< Meaningless unless the move is legal.
};

/// The legal moves of one game.
class Rules {
 public:
  explicit Rules(const Game& game) : board_(game.board()) {}

  /// Calls `visit` with every Attempt, legal or not, so that it can filter without branches.
  template <typename Visit>
  void for_each_attempt(Position position, Visit visit) const {
    const std::uint64_t occupied = position.bits();
    const std::uint64_t empty = board_ & ~occupied;
    constexpr std::size_t kCount = kDirections.size();
    for (const auto from : SetBits(occupied)) {
      const std::uint64_t others = occupied ^ bit_at(from);
#pragma GCC unroll 4
      for (std::size_t direction = 0; direction < kCount; ++direction) {
        const Ray& ray = kRays[from][direction];
        const bool is_jump = (ray[0] & occupied) != 0;
        const std::uint64_t to = ray[is_jump] & empty;
        visit(Attempt{from, direction, is_jump, to != 0, Position::from_bits(others | to)});
      }
    }
  }

  /// Calls `visit` with each position that is one move away.
  template <typename Visit>
  void for_each_neighbour(Position position, Visit visit) const {
    for_each_attempt(position, [&](const Attempt& attempt) {
      if (attempt.is_legal) visit(attempt.result);
    });
  }

  [[nodiscard]] std::vector<Position> neighbours(Position position) const {
    std::vector<Position> found;
    found.reserve(kDirections.size() * count_bits(position.bits()));
    for_each_neighbour(position, [&](Position neighbour) { found.push_back(neighbour); });
    return found;
  }

 private:
  // The bits of the next two squares in one direction; zero where the largest board ends.
  using Ray = std::array<std::uint64_t, 2>;

  static constexpr auto kRays = [] {
    const auto bit_of = [](Square square) {
      const bool inside = std::min(square.row, square.column) >= 1 &&
                          std::max(square.row, square.column) <= kMaxSide;
      return inside ? square.bit() : 0;
    };
    std::array<std::array<Ray, kDirections.size()>, 64> rays{};
    for (std::size_t index = 0; index < rays.size(); ++index) {
      const Square from = Square::at(static_cast<int>(index));
      for (std::size_t direction = 0; direction < kDirections.size(); ++direction) {
        rays[index][direction] = {bit_of(advance(from, kDirections[direction])),
                                  bit_of(advance(from, kDirections[direction], 2))};
      }
    }
    return rays;
  }();

  std::uint64_t board_;
};

}  // namespace solitaire
