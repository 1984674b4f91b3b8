#include "generate/random_walker.hpp"

#include <algorithm>
#include <optional>
#include <vector>

namespace solitaire {

RandomWalker::Result RandomWalker::walk_apart(Pair pair, int distance, Ends ends,
                                              Random& random) const {
  const int nearer = std::max(0, distance - 1);
  const std::optional<int> initial = engine_for(nearer).distance(pair.from, pair.to, nearer);
  for (int current = initial.value_or(distance); current < distance; ++current) {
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
    if (!engine_for(distance).reachable(fixed, untried.back(), distance)) {
      moving = untried.back();
      return true;
    }
  }
  return false;
}

}  // namespace solitaire
