#include "core/game/symmetry.hpp"

#include <algorithm>
#include <bit>

namespace solitaire {
namespace {

// Exchanges the bits under `mask` with those `shift` places higher.
constexpr std::uint64_t exchange(std::uint64_t bits, std::uint64_t mask, int shift) {
  const std::uint64_t differing = (bits ^ bits >> shift) & mask;
  return bits ^ differing ^ differing << shift;
}

constexpr std::uint64_t reverse_columns(std::uint64_t bits) {
  bits = exchange(bits, 0x5555555555555555, 1);
  bits = exchange(bits, 0x3333333333333333, 2);
  return exchange(bits, 0x0F0F0F0F0F0F0F0F, 4);
}

constexpr std::uint64_t transpose(std::uint64_t bits) {
  bits = exchange(bits, 0x00AA00AA00AA00AA, 7);
  bits = exchange(bits, 0x0000CCCC0000CCCC, 14);
  return exchange(bits, 0x00000000F0F0F0F0, 28);
}

constexpr std::array<Orientation, kOrientations> kAll{
    Orientation{0}, Orientation{1}, Orientation{2}, Orientation{3},
    Orientation{4}, Orientation{5}, Orientation{6}, Orientation{7}};

}  // namespace

std::span<const Orientation> orientations(const Game& game) {
  return std::span(kAll).first(game.rows() == game.columns() ? kOrientations : kOrientations / 2);
}

Position apply_symmetry(const Game& game, Orientation orientation, Position position) {
  std::uint64_t bits = position.bits();
  const std::size_t steps = index_of(orientation);
  if ((steps & 1) != 0) bits = reverse_columns(bits) >> (kMaxSide - game.columns());
  if ((steps & 2) != 0) bits = std::byteswap(bits) >> (kMaxSide * (kMaxSide - game.rows()));
  if ((steps & 4) != 0) bits = transpose(bits);
  return Position::from_bits(bits);
}

std::size_t symmetry_count(const Game& game, Position position) {
  return static_cast<std::size_t>(std::ranges::count_if(orientations(game), [&](auto orientation) {
    return apply_symmetry(game, orientation, position) == position;
  }));
}

}  // namespace solitaire
