// The illegal moves that wrong solvers allow.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "solitaire/game.hpp"

namespace solitaire {

/// The rules of the game with one more kind of move. A default LooserRule adds none. Every move can
/// be undone.
struct LooserRule {
  /// Where a piece that leaves the board comes back.
  enum class Wrap : std::uint8_t { kNone, kNextRow, kSameRow, kSameColumn };

  /// The added move, such as "a diagonal jump".
  const char* name = "";
  Wrap wrap = Wrap::kNone;
  bool diagonal = false;
  /// Whether `wrap` and `diagonal` apply to steps too, and not only to jumps.
  bool steps = false;
  /// The most pieces that one jump may pass over.
  int most_jumped = 1;
  bool over_nothing = false;
  bool chains = false;

  [[nodiscard]] std::vector<Move> moves(const Game& game, Position position) const;

  /// Those of moves() that the other rule does not allow.
  [[nodiscard]] std::vector<Move> moves_beyond(const LooserRule& other, const Game& game,
                                               Position position) const;

  [[nodiscard]] bool allows(const Game& game, Position position, Move move) const;

  /// The fewest moves under this rule, or nothing if that is more than `max_moves`.
  [[nodiscard]] std::optional<int> distance(const Game& game, Pair pair, int max_moves) const;

  /// A shortest path under this rule, or nothing if it is longer than `max_moves`.
  [[nodiscard]] std::optional<Path> path(const Game& game, Pair pair, int max_moves) const;
};

inline constexpr LooserRule kLegalMoves;

/// Each rule is listed before any other rule that allows all its moves.
inline constexpr std::array<LooserRule, 11> kLooserRules{{
    {.name = "a jump over two pieces", .most_jumped = 2},
    {.name = "several jumps in one move", .chains = true},
    {.name = "a diagonal jump", .diagonal = true},
    {.name = "a jump off the side into the next row", .wrap = LooserRule::Wrap::kNextRow},
    {.name = "a jump round the side", .wrap = LooserRule::Wrap::kSameRow},
    {.name = "a jump round the top or bottom", .wrap = LooserRule::Wrap::kSameColumn},
    {.name = "a move off the side into the next row",
     .wrap = LooserRule::Wrap::kNextRow,
     .steps = true},
    {.name = "a move round the side", .wrap = LooserRule::Wrap::kSameRow, .steps = true},
    {.name = "a move round the top or bottom",
     .wrap = LooserRule::Wrap::kSameColumn,
     .steps = true},
    {.name = "a jump over an empty square", .over_nothing = true},
    {.name = "a diagonal move", .diagonal = true, .steps = true},
}};

}  // namespace solitaire
