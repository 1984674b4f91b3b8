// Random positions of the kinds on which solvers go wrong.
#pragma once

#include "generate/random.hpp"
#include "solitaire/game.hpp"

namespace solitaire {

Position uniform_position(const Game& game, Random& random);

/// On the corners, and the edge squares next to them.
Position corner_position(const Game& game, Random& random);

/// On the last row, with a piece on the last square of the board.
Position last_row_position(const Game& game, Random& random);

/// Clustered, on the edges, in the corners or symmetric; one in four is uniform.
Position special_position(const Game& game, Random& random);

}  // namespace solitaire
