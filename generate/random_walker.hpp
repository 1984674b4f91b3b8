#pragma once

#include "core/game/rules.hpp"
#include "generate/random.hpp"
#include "solitaire/database.hpp"
#include "solitaire/solver.hpp"

namespace solitaire {

/// Walks the ends of a pair apart, by random moves that each add one to its distance. So whatever
/// lay on a shortest path still does. Past the database's reach it searches live, so no result
/// depends on the radius. Safe to call from many threads at once.
class RandomWalker {
 public:
  enum class Ends { kTarget, kBoth };

  struct Result {
    Pair pair;
    /// False if it ended nearer than was asked, because no move parted it more.
    bool arrived;
  };

  explicit RandomWalker(const Database& database)
      : database_(database), solver_(database.game()), rules_(database.game()) {}

  /// A pair that begins `distance` apart or farther stays as it is. No move lifts a piece
  /// from the squares in `pinned`.
  Result walk_apart(Pair pair, int distance, Ends ends, Random& random,
                    std::uint64_t pinned = 0) const;

 private:
  bool move_away(Position& moving, Position fixed, int distance, std::uint64_t pinned,
                 Random& random) const;

  const Database& database_;
  Solver solver_;
  Rules rules_;
};

}  // namespace solitaire
