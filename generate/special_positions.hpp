// Random positions of the kinds on which solvers go wrong.
#pragma once

#include "generate/random.hpp"
#include "solitaire/game.hpp"

namespace solitaire {

Position uniform_position(const Game& game, Random& random);

/// The pieces are on the last squares of the board, where an array that is too small overflows.
Position last_position(const Game& game);

/// The first piece is in a corner, and each other one is as far as possible from those before it.
Position scattered_position(const Game& game, Random& random);

/// A position in which the move is legal, usually with the other pieces near it. If the game has no
/// such position, the result has the wrong number of pieces.
Position position_before(const Game& game, Move move, Random& random);

/// The pieces are clustered, on the edges, symmetric, or anywhere at all.
Position special_position(const Game& game, Random& random);

}  // namespace solitaire
