#include "generate/far_pairs.hpp"

#include <algorithm>

#include "core/game/symmetry.hpp"
#include "core/system/format_text.hpp"
#include "solitaire/errors.hpp"

namespace solitaire {
namespace {

// Targets come from up to this many moves past the distance; the levels beyond are small and alike.
constexpr int kSlack = 4;

// A position's eccentricity is its distance from the position that is farthest from it.
struct Candidate {
  Rank rank;
  int least_eccentricity = 0;
  int nearest_image = 0;  // Its distance from the start of the last search.
};

// One position of each class.
std::vector<Candidate> candidates_of(const Game& game, const MoveGraph& graph) {
  std::vector<Candidate> candidates;
  for (Rank rank = 0; rank < graph.size(); ++rank) {
    const Position position = graph.position(rank);
    if (std::ranges::all_of(orientations(game), [&](Orientation orientation) {
          return position <= apply_symmetry(game, orientation, position);
        })) {
      candidates.push_back({rank});
    }
  }
  return candidates;
}

// Searches again until the sweep reaches `distance`. Each search bounds every eccentricity, by the
// triangle inequality. Taking the most outlying and the most central candidate in turn either finds
// the distance or rules it out in a few searches, not one per class.
void search_until_reached(const Game& game, const MoveGraph& graph, int distance, Sweep& sweep) {
  if (sweep.farthest() >= distance) return;
  std::vector<Candidate> candidates = candidates_of(game, graph);
  for (bool outlying = true; sweep.farthest() < distance; outlying = !outlying) {
    // Both ends of the pair that we seek are candidates, so only those need to be bounded.
    int farthest_candidate = 0;
    for (Candidate& each : candidates) {
      each.nearest_image = Sweep::kUnreached;
      for (const Orientation orientation : orientations(game)) {
        const int moves = sweep.distance(
            graph.rank(apply_symmetry(game, orientation, graph.position(each.rank))));
        each.least_eccentricity =
            std::max({each.least_eccentricity, moves, sweep.farthest() - moves});
        each.nearest_image = std::min(each.nearest_image, moves);
        farthest_candidate = std::max(farthest_candidate, moves);
      }
    }
    std::erase_if(candidates, [&](Candidate each) {
      return each.nearest_image + farthest_candidate < distance;
    });
    if (candidates.empty()) {
      throw InvalidArgument(format_text("no two positions of {} are {} moves apart; ask for fewer",
                                        game.name(), distance));
    }
    sweep.run(std::ranges::max(candidates, {}, [&](Candidate each) {
                return outlying ? each.least_eccentricity : -each.least_eccentricity;
              }).rank);
  }
}

}  // namespace

FarPairs::FarPairs(const Game& game, int farthest, std::uint64_t count, Random& random)
    : game_(game), rules_(game), graph_(game) {
  Sweep sweep(graph_);
  sweep.run(static_cast<Rank>(random.below(graph_.size())));
  search_until_reached(game, graph_, farthest, sweep);
  // Variety costs a search per tree, so small counts and large games get less of it.
  const std::size_t trees =
      std::min({highest_bit(count | 1) / 2 + 1, (std::size_t{1} << 24) / graph_.size()});
  for (;;) {
    Tree& tree = trees_.emplace_back();
    tree.levels.resize(static_cast<std::size_t>(sweep.farthest()) + 1);
    for (Rank rank = 0; rank < graph_.size(); ++rank) {
      tree.distances.push_back(static_cast<std::uint8_t>(sweep.distance(rank)));
      tree.levels[tree.distances.back()].push_back(rank);
    }
    if (trees_.size() >= trees) return;
    // This start is sure to reach as far: the last one is that far from it.
    sweep.run(random.pick(tree.levels[static_cast<std::size_t>(farthest)]));
  }
}

Pair FarPairs::draw(int distance, Random& random) const {
  const Tree& tree = trees_[random.below(trees_.size())];
  const int deepest = std::min(distance + kSlack, static_cast<int>(tree.levels.size()) - 1);
  const int level = random.between(distance, deepest);
  const Position target =
      graph_.position(random.pick(tree.levels[static_cast<std::size_t>(level)]));
  Position start = target;
  for (int moves = 1; moves <= distance; ++moves) {
    std::vector<Position> nearer = rules_.neighbours(start);
    std::erase_if(
        nearer, [&](Position each) { return tree.distances[graph_.rank(each)] != level - moves; });
    start = random.pick(nearer);
  }
  const Orientation orientation = random.pick(orientations(game_));
  Pair pair{apply_symmetry(game_, orientation, start), apply_symmetry(game_, orientation, target)};
  if (random.coin()) std::swap(pair.from, pair.to);
  return pair;
}

}  // namespace solitaire
