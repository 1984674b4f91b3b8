#pragma once

#include <bit>
#include <compare>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <iosfwd>
#include <span>
#include <string>
#include <string_view>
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

  /// Whether the move goes two squares along a row or a column.
  [[nodiscard]] constexpr bool is_jump() const {
    const std::int64_t down = std::int64_t{to.row} - from.row;
    const std::int64_t right = std::int64_t{to.column} - from.column;
    return (down == 0 || right == 0) && (down + right == 2 || down + right == -2);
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

/// The row and the column of each piece, as the judges write them: "4 4 4 5 5 4 6 5".
[[nodiscard]] std::string to_string(Position position);
std::ostream& operator<<(std::ostream& stream, Position position);

/// The square that is left and the square that is reached: "4,4-3,4".
[[nodiscard]] std::string to_string(Move move);
std::ostream& operator<<(std::ostream& stream, Move move);

/// Reads what to_string() writes, with the pieces in any order and any white space around the
/// numbers. Throws InvalidArgument for other text, and as Position's constructor does.
[[nodiscard]] Position parse_position(std::string_view text);

/// Reads what to_string() writes, and throws InvalidArgument for other text. The move may still be
/// illegal, or off the board; Game::is_legal() tells.
[[nodiscard]] Move parse_move(std::string_view text);

}  // namespace solitaire

template <>
struct std::hash<solitaire::Position> {
  std::size_t operator()(solitaire::Position position) const noexcept {
    // Few bits of a position are set, so they are spread over the whole word.
    constexpr std::uint64_t kOdd = 0x9E3779B97F4A7C15;
    std::uint64_t mixed = position.bits() * kOdd;
    mixed = (mixed ^ mixed >> 32) * kOdd;
    return mixed ^ mixed >> 32;
  }
};
