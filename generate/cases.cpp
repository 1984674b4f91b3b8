#include "generate/cases.hpp"

#include <algorithm>
#include <memory>

#include "generate/far_pairs.hpp"
#include "generate/random_walker.hpp"
#include "generate/special_positions.hpp"

namespace solitaire {
namespace {

// The standard database can check a walk of 9 moves. Each move more takes live searches about three
// times as long, which still beats searching the whole game if the pairs are few. The bound ignores
// the database at hand, so that a seed gives the same pairs at any radius.
int longest_walk(std::uint64_t count) {
  int moves = kStandardMoves + 1;
  for (std::uint64_t cost = 3 * std::max<std::uint64_t>(count, 100); cost < 5000; cost *= 3)
    ++moves;
  return moves;
}

// Near pairs come from walking away from a random start, and the rest from live searches.
class DistancePairs {
 public:
  DistancePairs(const Database& database, int low, int high, std::uint64_t count, Random random)
      : game_(database.game()), walker_(database), low_(low), high_(high), first_far_(low) {
    while (first_far_ <= std::min(high, longest_walk(count)) && walks_reach(first_far_, random))
      ++first_far_;
    if (first_far_ <= high) far_ = std::make_shared<FarPairs>(game_, high, count, random);
  }

  Case operator()(std::uint64_t /*number*/, Random& random) const {
    const int distance = random.between(low_, high_);
    if (distance >= first_far_) return shuffled_case(far_->draw(distance, random), random);
    for (;;) {
      const RandomWalker::Result walked = walk(distance, random);
      if (walked.arrived) return shuffled_case(walked.pair, random);
    }
  }

 private:
  RandomWalker::Result walk(int distance, Random& random) const {
    const Position start = uniform_position(game_, random);
    return walker_.walk_apart({start, start}, distance, RandomWalker::Ends::kTarget, random);
  }

  // Whether walks succeed so often that retrying them is sure to end soon.
  bool walks_reach(int distance, Random& random) const {
    int successes = 0;
    for (int trial = 0; trial < 32; ++trial) successes += walk(distance, random).arrived ? 1 : 0;
    return successes >= 8;
  }

  Game game_;
  RandomWalker walker_;
  int low_;
  int high_;
  int first_far_;
  std::shared_ptr<const FarPairs> far_;
};

}  // namespace

Case shuffled_case(Pair pair, Random& random) {
  Case made{pair.from.squares(), pair.to.squares()};
  random.shuffle(made.from);
  random.shuffle(made.to);
  return made;
}

void answer_cases(const Database& database, int moves, std::span<Case> cases) {
  std::vector<Pair> pairs;
  for (const Case& each : cases) pairs.push_back(each.pair());
  const auto answers = std::make_unique<bool[]>(pairs.size());
  database.reachable(pairs, {answers.get(), pairs.size()}, {.max_moves = moves});
  for (std::size_t index = 0; index < cases.size(); ++index) {
    cases[index].reachable = answers[index];
  }
}

PairSource uniform_pairs(const Game& game) {
  return [game](std::uint64_t, Random& random) {
    return shuffled_case({uniform_position(game, random), uniform_position(game, random)}, random);
  };
}

PairSource pairs_at_distance(const Database& database, int low, int high, std::uint64_t count,
                             std::uint64_t seed) {
  return DistancePairs(database, low, high, count, Random(seed, kSetUpStream));
}

std::vector<Case> make_cases(const Database& database, int moves, const PairSource& source,
                             std::uint64_t seed, std::uint64_t begin, std::uint64_t end) {
  std::vector<Case> cases;
  for (std::uint64_t number = begin; number < end; ++number) {
    Random random(seed, number);
    cases.push_back(source(number, random));
  }
  answer_cases(database, moves, cases);
  return cases;
}

}  // namespace solitaire
