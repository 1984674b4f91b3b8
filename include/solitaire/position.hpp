#pragma once

#include <bit>
#include <compare>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

#include "solitaire/errors.hpp"

namespace solitaire {

/// The longest side of any board.
inline constexpr int kMaxSide = 8;

/// Rows count from 1 at the top, columns from 1 at the left.
struct Square {
  int row = 1;
  int column = 1;

  /// The square of bit `index` in Position::bits().
  static constexpr Square at(int index) { return {index / kMaxSide + 1, index % kMaxSide + 1}; }

  /// Whether the square is on the 8x8 board. Game::has() knows smaller boards.
  [[nodiscard]] constexpr bool is_valid() const {
    return row >= 1 && row <= kMaxSide && column >= 1 && column <= kMaxSide;
  }

  /// The inverse of at(). The square must be valid.
  [[nodiscard]] constexpr int index() const { return (row - 1) * kMaxSide + column - 1; }

  /// The square's bit in Position::bits(), or 0 if it is not valid.
  [[nodiscard]] constexpr std::uint64_t bit() const {
    return is_valid() ? std::uint64_t{1} << index() : 0;
  }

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

  /// One bit per square, eight bits per row whatever the board's width.
  [[nodiscard]] constexpr std::uint64_t bits() const { return bits_; }
  [[nodiscard]] constexpr int pieces() const { return std::popcount(bits_); }

  /// False for any square outside 8x8.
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
    const std::int64_t length = std::int64_t{to.row} - from.row + to.column - from.column;
    return length == 2 || length == -2;
  }

  /// The position after this move, which is not checked against the rules. Throws InvalidArgument
  /// if either square is outside 8x8.
  [[nodiscard]] constexpr Position apply(Position before) const {
    if (!from.is_valid() || !to.is_valid())
      throw InvalidArgument("a move is off the board; rows and columns run from 1 to 8");
    return Position::from_bits(before.bits() ^ from.bit() ^ to.bit());
  }

  friend bool operator==(Move, Move) = default;
};

using Path = std::vector<Move>;

}  // namespace solitaire
