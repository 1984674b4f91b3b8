#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "solitaire/position.hpp"

namespace solitaire {

/// A board and a number of pieces.
class Game {
 public:
  static constexpr std::uint32_t kMaxPositions = std::uint32_t{1} << 23;

  /// The standard game: four pieces on 8x8.
  Game() : Game(kMaxSide, kMaxSide, 4) {}

  /// Throws InvalidArgument unless the board is from 1x2 to 8x8, the pieces fit on it, and they
  /// make at most kMaxPositions positions.
  Game(int rows, int columns, int pieces);

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] int pieces() const { return pieces_; }
  [[nodiscard]] std::uint32_t position_count() const { return position_count_; }

  /// Every square of the board, laid out as in Position::bits().
  [[nodiscard]] std::uint64_t board() const { return board_; }

  [[nodiscard]] bool has(Square square) const {
    return square.row >= 1 && square.row <= rows_ && square.column >= 1 &&
           square.column <= columns_;
  }

  /// Whether the position has this game's number of pieces, all on the board.
  [[nodiscard]] bool has(Position position) const {
    return (position.bits() & ~board_) == 0 && position.pieces() == pieces_;
  }

  /// Throws InvalidArgument unless has(position).
  void require(Position position) const;

  /// Every legal move, in reading order of the square left and then of the square reached. Throws
  /// InvalidArgument unless has(position).
  [[nodiscard]] std::vector<Move> moves(Position position) const;

  /// Whether `move` is one of moves(position).
  [[nodiscard]] bool is_legal(Position position, Move move) const;

  /// Such as "4 pieces on 8x8".
  [[nodiscard]] std::string name() const;

  friend bool operator==(const Game&, const Game&) = default;

 private:
  int rows_;
  int columns_;
  int pieces_;
  std::uint32_t position_count_ = 0;
  std::uint64_t board_ = 0;
};

/// The limit of every question that names no other.
inline constexpr int kStandardMoves = 8;

/// The radius that answers the standard question, and the largest that can be built.
inline constexpr int kStandardRadius = 4;
inline constexpr int kMaxRadius = 7;

}  // namespace solitaire
