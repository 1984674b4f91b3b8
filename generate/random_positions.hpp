// Random positions of the kinds on which solvers go wrong, and random walks between them.
#pragma once

#include "core/game/rules.hpp"
#include "generate/random.hpp"
#include "solitaire/database.hpp"
#include "solitaire/solver.hpp"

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

/// Walks the ends of a pair apart, by random moves that each add one to its distance. A position
/// that was on a shortest path therefore stays on one. Past the database's reach the walker
/// searches live, so no result depends on the radius. Safe to call from many threads at once.
class RandomWalker {
 public:
  enum class Ends { kTarget, kBoth };

  struct Result {
    Pair pair;
    /// False if the walk stopped early, because no move took the ends farther apart.
    bool arrived;
  };

  explicit RandomWalker(const Database& database)
      : database_(database), solver_(database.game()), rules_(database.game()) {}

  /// A pair that begins `distance` apart or farther stays as it is.
  Result walk_apart(Pair pair, int distance, Ends ends, Random& random) const;

  /// Begins with both ends on one position, which is drawn evenly from the whole game.
  Result walk(int distance, Ends ends, Random& random) const {
    const Position start = uniform_position(database_.game(), random);
    return walk_apart({start, start}, distance, ends, random);
  }

 private:
  [[nodiscard]] const Engine& engine_for(int moves) const {
    return moves <= database_.max_moves() ? static_cast<const Engine&>(database_) : solver_;
  }

  bool move_away(Position& moving, Position fixed, int distance, Random& random) const;

  const Database& database_;
  Solver solver_;
  Rules rules_;
};

}  // namespace solitaire
