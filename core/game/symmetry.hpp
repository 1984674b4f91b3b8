#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "solitaire/game.hpp"

namespace solitaire {

/// A symmetry of the board. Bit 0 reverses the columns, bit 1 reverses the rows, and bit 2 then
/// swaps rows with columns.
enum class Orientation : std::uint8_t {};

inline constexpr std::size_t kOrientations = 8;

constexpr std::size_t index_of(Orientation orientation) {
  return static_cast<std::size_t>(orientation);
}

/// The symmetry that does `first`, then `second`.
constexpr Orientation compose(Orientation second, Orientation first) {
  constexpr std::array<std::uint8_t, kOrientations> kReversalsSwapped{0, 2, 1, 3, 4, 6, 5, 7};
  // Reversing the rows after a swap is reversing the columns before it.
  const bool swaps = (index_of(first) & 4) != 0;
  const std::size_t before = swaps ? kReversalsSwapped[index_of(second)] : index_of(second);
  return static_cast<Orientation>(before ^ index_of(first));
}

constexpr Orientation inverse(Orientation orientation) {
  // Every symmetry has an order that divides four.
  return compose(orientation, compose(orientation, orientation));
}

/// The board's symmetries, the identity first: eight for a square and four for a rectangle.
std::span<const Orientation> orientations(const Game& game);

Position apply_symmetry(const Game& game, Orientation orientation, Position position);

/// How many of the board's symmetries leave the position as it is.
std::size_t symmetry_count(const Game& game, Position position);

}  // namespace solitaire
