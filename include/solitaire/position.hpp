#pragma once

#include <bit>
#include <compare>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

namespace solitaire {

/// The longest side of any board.
inline constexpr int kMaxSide = 8;

/// Rows count from 1 at the top, columns from 1 at the left.
struct Square {
  int row = 1;
  int column = 1;

  /// The square of bit `index` in Position::bits().
  static constexpr Square at(int index) { return {index / kMaxSide + 1, index % kMaxSide + 1}; }
  [[nodiscard]] constexpr int index() const { return (row - 1) * kMaxSide + column - 1; }
  [[nodiscard]] constexpr std::uint64_t bit() const { return std::uint64_t{1} << index(); }

  friend bool operator==(Square, Square) = default;
};

/// A set of occupied squares. Pieces are identical, so this is the whole position.
class Position {
 public:
  constexpr Position() = default;

  /// Takes the squares in any order. Throws InvalidArgument if one repeats or is outside 8x8.
  explicit Position(std::span<const Square> squares);
  Position(std::initializer_list<Square> squares) : Position(std::span(squares)) {}

  static constexpr Position from_bits(std::uint64_t bits) {
    Position position;
    position.bits_ = bits;
    return position;
  }

  /// One bit a square, eight bits a row whatever the board's width.
  [[nodiscard]] constexpr std::uint64_t bits() const { return bits_; }
  [[nodiscard]] constexpr int pieces() const { return std::popcount(bits_); }
  [[nodiscard]] constexpr bool has(Square square) const { return (bits_ & square.bit()) != 0; }

  /// The occupied squares in reading order.
  [[nodiscard]] std::vector<Square> squares() const;

  friend auto operator<=>(Position, Position) = default;

 private:
  std::uint64_t bits_ = 0;
};

/// The two ends of a question.
struct Pair {
  Position from;
  Position to;

  friend bool operator==(Pair, Pair) = default;
};

/// A step to a neighbouring square, or a jump over one piece.
struct Move {
  Square from;
  Square to;

  /// The move that turns `before` into `after`, which must differ in one piece.
  static constexpr Move between(Position before, Position after) {
    return {Square::at(std::countr_zero(before.bits() & ~after.bits())),
            Square::at(std::countr_zero(after.bits() & ~before.bits()))};
  }

  [[nodiscard]] constexpr bool is_jump() const {
    const int length = to.row - from.row + to.column - from.column;
    return length == 2 || length == -2;
  }

  /// The position after this move, which is not checked against the rules.
  [[nodiscard]] constexpr Position apply(Position before) const {
    return Position::from_bits(before.bits() ^ from.bit() ^ to.bit());
  }

  friend bool operator==(Move, Move) = default;
};

using Path = std::vector<Move>;

}  // namespace solitaire
