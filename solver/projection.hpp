#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/system/bits.hpp"
#include "solitaire/position.hpp"

namespace solitaire {

/// The game seen along one axis: only the number of pieces on each line (each row, or each column).
/// A piece may step to the next line, or jump a line that has a piece.
///
/// Every real move is such a move along one axis and no move along the other. So the distances of
/// the two projections add up to a lower bound on the real distance: they are additive pattern
/// databases. Not thread-safe.
class Projection {
 public:
  /// Numbers the ways to spread the pieces: 330 in the standard game, and under 10,000 in any.
  using State = std::uint16_t;

  /// The pieces on each line, four bits per line.
  using Counts = std::uint32_t;

  /// The state after a move, by the line left, then backwards or forwards, then step or jump. A
  /// move that is not legal keeps the state.
  using LineMoves = std::array<std::array<State, 2>, 2>;
  using Moves = std::array<LineMoves, kMaxSide>;

  static constexpr Counts one_piece_on(std::size_t line) { return Counts{1} << (4 * line); }

  Projection(int lines, int squares_per_line, int pieces);

  [[nodiscard]] State state(Counts counts) const;

  [[nodiscard]] const Moves& moves(State from) const { return moves_[from]; }

  /// Each state's distance from `goal`, computed on first use and valid as long as this object.
  ByteSpan distances(State goal);

 private:
  void add_states(Counts placed, int lines, int pieces);
  [[nodiscard]] LineMoves moves_from(State from, int line) const;

  int lines_;
  int squares_per_line_;
  std::vector<Counts> states_;  // Ascending.
  std::vector<Moves> moves_;
  std::vector<std::vector<std::uint8_t>> distances_;
};

}  // namespace solitaire
