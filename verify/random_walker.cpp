#include "verify/random_walker.hpp"

#include <optional>
#include <vector>

namespace solitaire {

RandomWalker::Result RandomWalker::walk_apart(Pair pair, int distance, Ends ends,
                                              Random& random) const {
  const std::optional<int> initial =
      pair.from == pair.to ? 0 : database_.distance(pair.from, pair.to, database_.max_moves());
  if (!initial || *initial > distance) return {pair, false};
  for (int current = *initial; current < distance; ++current) {
    const bool moved =
        (ends == Ends::kBoth && random.coin() && move_away(pair.from, pair.to, current, random)) ||
        move_away(pair.to, pair.from, current, random);
    if (!moved) return {pair, false};
  }
  return {pair, true};
}

bool RandomWalker::move_away(Position& moving, Position fixed, int distance, Random& random) const {
  std::vector<Position> untried = rules_.neighbours(moving);
  for (; !untried.empty(); untried.pop_back()) {
    std::swap(untried[random.below(untried.size())], untried.back());
    if (!database_.reachable(fixed, untried.back(), distance)) {
      moving = untried.back();
      return true;
    }
  }
  return false;
}

}  // namespace solitaire
