#pragma once

#include <cstdint>

#include "solitaire/database.hpp"
#include "verify/random.hpp"
#include "verify/random_walker.hpp"

namespace solitaire {

/// Pairs on which wrong solvers fail, about half of them within `limit` moves. Safe to call
/// from many threads at once.
class HardPairs {
 public:
  HardPairs(const Database& database, int limit);

  Pair operator()(Random& random) const;

 private:
  Pair at_the_limit(Position start, RandomWalker::Ends ends, Random& random) const;
  Pair needing_a_jump(Random& random) const;
  Pair tempting_a_looser_rule(Random& random) const;

  Position on(std::uint64_t squares, Random& random) const;
  Position clustered(Random& random) const;
  Position symmetric(Random& random) const;
  Position any_kind(Random& random) const;

  Game game_;
  int limit_;
  RandomWalker walker_;
  std::uint64_t rim_ = 0;
};

}  // namespace solitaire
