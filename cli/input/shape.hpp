#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

#include "solitaire/game.hpp"

namespace solitaire::cli {

/// The fast path. Text that differs from a valid pair only in the digits of its coordinates is a
/// pair too, so those digits can be read straight from their places.
class Shape {
 public:
  /// Offers valid text, whose numbers lie in `parts` of it in their order. Returns whether that is
  /// now the shape, which needs exactly one pair of the game.
  bool learn(const Game& game, std::string_view text, std::span<const std::string_view> parts);

  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  /// Whether the text starts with the shape. May miss it in the last 16 bytes.
  [[nodiscard]] bool matches(std::string_view text) const {
    if (text.size() < reach_) return false;
    Words differing{};
    for (const char* next = text.data(); const Block& block : blocks_) {
      Bytes bytes;
      std::memcpy(&bytes, next, sizeof bytes);
      differing |= reinterpret_cast<Words>((bytes - block.lowest) & block.mask);
      next += sizeof bytes;
    }
    return (differing[0] | differing[1]) == 0;
  }

  /// Appends the pair in text that matches, unless a square is off the board or taken.
  bool read(const char* text, std::vector<Pair>& pairs) const {
    const auto position = [&](std::size_t which, std::size_t pieces) {
      const std::uint16_t* digit = &digits_[2 * pieces * which];
      std::uint64_t bits = 0;
      for (; pieces > 0; --pieces, digit += 2) {
        const auto bit = std::uint64_t{1} << ((text[digit[0]] * kMaxSide + text[digit[1]]) & 63);
        if ((bits & bit) != 0) return Position();
        bits |= bit;
      }
      // One rotation subtracts '1' from every row and column.
      return Position::from_bits(std::rotr(bits, '1' * kMaxSide + '1'));
    };
    // The constant lets the compiler unroll the standard game.
    const Position from = pieces_ == 4 ? position(0, 4) : position(0, pieces_);
    const Position to = pieces_ == 4 ? position(1, 4) : position(1, pieces_);
    if (from == Position() || to == Position() || ((from.bits() | to.bits()) & ~board_) != 0) {
      return false;
    }
    pairs.emplace_back() = {from, to};
    return true;
  }

 private:
  using Bytes = std::uint8_t __attribute__((vector_size(16)));
  using Words = std::uint64_t __attribute__((vector_size(16)));

  // Text matches where (text - lowest) & mask is 0: a digit may be up to 7 above '1'.
  struct Block {
    Bytes lowest;
    Bytes mask;
  };

  std::uint64_t offers_ = 0;
  std::uint64_t board_ = 0;
  std::size_t pieces_ = 0;
  std::size_t bytes_ = 0;
  std::size_t reach_ = SIZE_MAX;  // The bytes that the blocks cover.
  std::vector<Block> blocks_;
  std::vector<std::uint16_t> digits_;
};

}  // namespace solitaire::cli
