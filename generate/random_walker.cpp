#include "generate/random_walker.hpp"

#include <algorithm>
#include <optional>
#include <vector>

namespace solitaire {

RandomWalker::Result RandomWalker::walk_apart(Pair pair, int distance, Ends ends, Random& random,
                                              std::uint64_t pinned) const {
  const int nearer = std::max(0, distance - 1);
  std::optional<int> initial = 0;
  if (pair.from != pair.to) {
    initial = nearer <= database_.max_moves() ? database_.distance(pair.from, pair.to, nearer)
                                              : solver_.distance(pair.from, pair.to, nearer);
  }
  for (int current = initial.value_or(distance); current < distance; ++current) {
    const bool moved = (ends == Ends::kBoth && random.coin() &&
                        move_away(pair.from, pair.to, current, pinned, random)) ||
                       move_away(pair.to, pair.from, current, pinned, random);
    if (!moved) return {pair, false};
  }
  return {pair, true};
}

bool RandomWalker::move_away(Position& moving, Position fixed, int distance, std::uint64_t pinned,
                             Random& random) const {
  std::vector<Position> untried = rules_.neighbours(moving);
  for (; !untried.empty(); untried.pop_back()) {
    std::swap(untried[random.below(untried.size())], untried.back());
    if ((moving.bits() & ~untried.back().bits() & pinned) != 0) continue;
    if (!(distance <= database_.max_moves() ? database_.reachable(fixed, untried.back(), distance)
                                            : solver_.reachable(fixed, untried.back(), distance))) {
      moving = untried.back();
      return true;
    }
  }
  return false;
}

}  // namespace solitaire
