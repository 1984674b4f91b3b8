#pragma once

#include "core/game/rules.hpp"
#include "solitaire/database.hpp"
#include "verify/random.hpp"

namespace solitaire {

/// Walks the ends of a pair apart, by random moves that each add one to its distance. So whatever
/// lay on a shortest path still does. Safe to call from many threads at once.
class RandomWalker {
 public:
  enum class Ends { kTarget, kBoth };

  struct Result {
    Pair pair;
    /// False if the pair began farther apart, or no move parted it more.
    bool exact;
  };

  explicit RandomWalker(const Database& database) : database_(database), rules_(database.game()) {}

  /// One move past the database's reach: a pair that has just left it is exactly that far apart.
  [[nodiscard]] int max_distance() const { return database_.max_moves() + 1; }

  Result walk_apart(Pair pair, int distance, Ends ends, Random& random) const;

 private:
  bool move_away(Position& moving, Position fixed, int distance, Random& random) const;

  const Database& database_;
  Rules rules_;
};

}  // namespace solitaire
