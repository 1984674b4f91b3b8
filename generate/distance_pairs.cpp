// Pairs at a given distance.
#include <algorithm>
#include <cmath>
#include <memory>

#include "core/game/symmetry.hpp"
#include "core/system/format_text.hpp"
#include "generate/cases.hpp"
#include "generate/random_positions.hpp"
#include "solver/move_graph.hpp"

namespace solitaire {
namespace {

// A target is up to this many moves farther from a search's start than the wanted distance. The
// levels beyond that have few positions, so pairs drawn from them would look alike.
constexpr int kSlack = 4;

// A position's eccentricity is its distance from the position that is farthest from it.
struct Candidate {
  Rank rank;
  int least_eccentricity = 0;
  int nearest_image = 0;  // How near its class comes to the start of the last search.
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

// Searches from other starts until one reaches `distance`, and throws InvalidArgument if none can.
// By the triangle inequality, each search bounds the eccentricity of every position. Starting from
// the most outlying and the most central candidate in turn rules out many candidates at a time.
void search_until_reached(const Game& game, const MoveGraph& graph, int distance, Sweep& sweep,
                          const OnProgress& on_progress) {
  if (sweep.farthest() >= distance) return;
  std::vector<Candidate> candidates = candidates_of(game, graph);
  const auto classes = static_cast<double>(candidates.size());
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
    // The first searches rule out the most candidates, so the share done is on a logarithmic scale.
    on_progress(1 - std::log1p(candidates.size()) / std::log1p(classes));
    sweep.run(std::ranges::max(candidates, {}, [&](Candidate each) {
                return outlying ? each.least_eccentricity : -each.least_eccentricity;
              }).rank);
  }
}

// Pairs at any distance, from a few live searches of the whole game. Any stretch of a shortest path
// is a shortest path too, so one search gives pairs with many different starts.
class FarPairs {
 public:
  // Prepares for about `count` pairs of up to `farthest` moves.
  FarPairs(const Game& game, int farthest, std::uint64_t count, Random& random,
           const OnProgress& on_progress)
      : game_(game), rules_(game), graph_(game) {
    Sweep sweep(graph_);
    sweep.run(static_cast<Rank>(random.below(graph_.size())));
    search_until_reached(game, graph_, farthest, sweep, on_progress);
    // More trees give more varied pairs. Each costs a search, so small counts and large games get
    // fewer.
    const std::size_t trees =
        std::min({highest_bit(count | 1) / 2 + 1, (1UZ << 24) / graph_.size()});
    for (;;) {
      Tree& tree = trees_.emplace_back();
      tree.levels.resize(static_cast<std::size_t>(sweep.farthest()) + 1);
      for (Rank rank = 0; rank < graph_.size(); ++rank) {
        tree.distances.push_back(static_cast<std::uint8_t>(sweep.distance(rank)));
        tree.levels[tree.distances.back()].push_back(rank);
      }
      if (trees_.size() >= trees) return;
      // The new start is `farthest` moves from the old one, so its search reaches far enough too.
      sweep.run(random.pick(tree.levels[static_cast<std::size_t>(farthest)]));
    }
  }

  Pair draw(int distance, Random& random) const {
    const Tree& tree = trees_[random.below(trees_.size())];
    const int deepest = std::min(distance + kSlack, static_cast<int>(tree.levels.size()) - 1);
    const int level = random.between(distance, deepest);
    const Position target =
        graph_.position(random.pick(tree.levels[static_cast<std::size_t>(level)]));
    Position start = target;
    for (int moves = 1; moves <= distance; ++moves) {
      std::vector<Position> nearer = rules_.neighbours(start);
      std::erase_if(nearer, [&](Position each) {
        return tree.distances[graph_.rank(each)] != level - moves;
      });
      start = random.pick(nearer);
    }
    const Orientation orientation = random.pick(orientations(game_));
    Pair pair{apply_symmetry(game_, orientation, start),
              apply_symmetry(game_, orientation, target)};
    if (random.coin()) std::swap(pair.from, pair.to);
    return pair;
  }

 private:
  // The result of one search.
  struct Tree {
    std::vector<std::uint8_t> distances;    // By rank.
    std::vector<std::vector<Rank>> levels;  // By distance, ascending.
  };

  Game game_;
  Rules rules_;
  MoveGraph graph_;
  std::vector<Tree> trees_;
};

// The greatest distance for which random walks are used. The standard database can check a walk of
// 9 moves. Each further move makes a walk about three times as slow, which for a few pairs is still
// faster than searching the whole game. The result must not depend on the database at hand, so that
// a seed gives the same pairs at any radius.
int longest_walk(std::uint64_t count) {
  int moves = kStandardMoves + 1;
  for (std::uint64_t cost = 3 * std::max<std::uint64_t>(count, 100); cost < 5000; cost *= 3)
    ++moves;
  return moves;
}

}  // namespace

// Near pairs come from walking away from a random start, and the rest from live searches.
PairSource pairs_at_distance(const Database& database, int low, int high, std::uint64_t count,
                             std::uint64_t seed, const OnProgress& on_progress) {
  const auto walk = [walker = RandomWalker(database)](int distance, Random& random) {
    return walker.walk(distance, RandomWalker::Ends::kTarget, random);
  };
  // Walks are used for as long as enough of them arrive that a failed one can simply be retried.
  Random set_up(seed, kSetUpStream);
  int first_far = low;
  for (; first_far <= std::min(high, longest_walk(count)); ++first_far) {
    int successes = 0;
    for (int trial = 0; trial < 32; ++trial) successes += walk(first_far, set_up).arrived ? 1 : 0;
    if (successes < 8) break;
  }
  std::shared_ptr<const FarPairs> far;
  if (first_far <= high) {
    far = std::make_shared<FarPairs>(database.game(), high, count, set_up, on_progress);
  }
  return [=](std::uint64_t /*number*/, Random& random) {
    const int distance = random.between(low, high);
    if (distance >= first_far) return shuffled_case(far->draw(distance, random), random);
    for (;;) {
      const RandomWalker::Result walked = walk(distance, random);
      if (walked.arrived) return shuffled_case(walked.pair, random);
    }
  };
}

}  // namespace solitaire
