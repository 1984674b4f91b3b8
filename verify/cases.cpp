#include "verify/cases.hpp"

#include <algorithm>
#include <memory>

#include "core/game/symmetry.hpp"
#include "verify/far_pairs.hpp"
#include "verify/hard_pairs.hpp"
#include "verify/random_walker.hpp"

namespace solitaire {
namespace {

// No pair's number is this, so its stream is free for preparations.
constexpr std::uint64_t kSetUpStream = UINT64_MAX;

// Bounds the memory for pairs found by live search. Past it they repeat.
constexpr std::size_t kMaxFarPairs = std::size_t{1} << 22;

Position uniform_position(const Game& game, Random& random) {
  return random.fill({}, game.board(), game.pieces());
}

// Near pairs come from walking away from a random start, and the rest from live searches.
class DistancePairs {
 public:
  DistancePairs(const Database& database, int low, int high, std::uint64_t count, Random random)
      : game_(database.game()), walker_(database), low_(low), high_(high) {
    std::vector<int> far;
    for (int distance = low; distance <= high; ++distance) {
      if (!walks_reach(distance, random)) far.push_back(distance);
    }
    if (far.empty()) return;
    far_ = find_far_pairs(game_, far, std::clamp<std::size_t>(count, 1, kMaxFarPairs / far.size()),
                          random);
  }

  Pair operator()(std::uint64_t number, Random& random) const {
    const int distance = random.between(low_, high_);
    if (const auto far = far_.find(distance); far != far_.end()) {
      Pair pair = far->second[number % far->second.size()];
      if (random.coin()) std::swap(pair.from, pair.to);
      const Orientation orientation = random.pick(orientations(game_));
      return {apply_symmetry(game_, orientation, pair.from),
              apply_symmetry(game_, orientation, pair.to)};
    }
    for (;;) {
      if (const auto walked = walk(distance, random); walked.exact) return walked.pair;
    }
  }

 private:
  RandomWalker::Result walk(int distance, Random& random) const {
    const Position start = uniform_position(game_, random);
    return walker_.walk_apart({start, start}, distance, RandomWalker::Ends::kTarget, random);
  }

  // Whether walks succeed so often that retrying them is sure to end soon.
  bool walks_reach(int distance, Random& random) const {
    if (distance > walker_.max_distance()) return false;
    int successes = 0;
    for (int trial = 0; trial < 32; ++trial) successes += walk(distance, random).exact ? 1 : 0;
    return successes >= 8;
  }

  Game game_;
  RandomWalker walker_;
  int low_;
  int high_;
  std::map<int, std::vector<Pair>> far_;
};

}  // namespace

PairSource hard_pairs(const Database& database, int moves) {
  return [mix = HardPairs(database, moves)](std::uint64_t, Random& random) { return mix(random); };
}

PairSource uniform_pairs(const Game& game) {
  return [game](std::uint64_t, Random& random) {
    return Pair{uniform_position(game, random), uniform_position(game, random)};
  };
}

PairSource pairs_at_distance(const Database& database, int low, int high, std::uint64_t count,
                             std::uint64_t seed) {
  return DistancePairs(database, low, high, count, Random(seed, kSetUpStream));
}

std::vector<Case> make_cases(const Database& database, int moves, const PairSource& source,
                             std::uint64_t seed, std::uint64_t begin, std::uint64_t end) {
  std::vector<Case> cases;
  std::vector<Pair> pairs;
  for (std::uint64_t number = begin; number < end; ++number) {
    Random random(seed, number);
    const Pair pair = pairs.emplace_back(source(number, random));
    Case& made = cases.emplace_back(Case{pair.from.squares(), pair.to.squares()});
    random.shuffle(made.from);
    random.shuffle(made.to);
  }
  const auto answers = std::make_unique<bool[]>(pairs.size());
  database.reachable(pairs, {answers.get(), pairs.size()}, {.max_moves = moves});
  for (std::size_t index = 0; index < cases.size(); ++index)
    cases[index].reachable = answers[index];
  return cases;
}

}  // namespace solitaire
