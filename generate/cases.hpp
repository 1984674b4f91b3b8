// Seeded test cases.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "generate/random.hpp"
#include "solitaire/database.hpp"

namespace solitaire {

/// A pair with its pieces in a particular order, and its answer.
struct Case {
  std::vector<Square> from;
  std::vector<Square> to;
  bool reachable = false;

  [[nodiscard]] Pair pair() const { return {Position(from), Position(to)}; }
};

/// The pair with its pieces in random order, not yet answered.
inline Case shuffled_case(Pair pair, Random& random) {
  Case made{pair.from.squares(), pair.to.squares()};
  random.shuffle(made.from);
  random.shuffle(made.to);
  return made;
}

/// No case has this number, so its random stream is free for work that many cases share.
inline constexpr std::uint64_t kSetUpStream = UINT64_MAX;

/// Makes the case with the given number, not yet answered, from that case's own random stream. Safe
/// to call from many threads at once.
using PairSource = std::function<Case(std::uint64_t number, Random& random)>;

/// Pairs on which wrong solvers fail, about half of them within `moves`. With any seed, the
/// first 20 pairs expose the common bugs. `moves` may be more than the database sees.
PairSource hard_pairs(const Database& database, int moves);

using OnProgress = std::function<void(double share_done)>;

/// Pairs at distances drawn evenly from `low` to `high`; `count` tells how many will be asked for.
/// Throws InvalidArgument if the game has no pair at one of them. Near the game's greatest
/// distance, finding that out takes long, and `on_progress` is called meanwhile.
PairSource pairs_at_distance(
    const Database& database, int low, int high, std::uint64_t count, std::uint64_t seed,
    const OnProgress& on_progress = [](double) {});

/// Makes the cases numbered from `begin` to `end` - 1, and answers them for a limit of `moves`.
/// Each case depends only on the seed and its number.
inline std::vector<Case> make_cases(const Database& database, int moves, const PairSource& source,
                                    std::uint64_t seed, std::uint64_t begin, std::uint64_t end) {
  std::vector<Case> cases;
  std::vector<Pair> pairs;
  for (std::uint64_t number = begin; number < end; ++number) {
    Random random(seed, number);
    cases.push_back(source(number, random));
    pairs.push_back(cases.back().pair());
  }
  const auto answers = std::make_unique<bool[]>(pairs.size());
  database.reachable(pairs, {answers.get(), pairs.size()}, {.max_moves = moves});
  for (std::size_t index = 0; index < cases.size(); ++index) {
    cases[index].reachable = answers[index];
  }
  return cases;
}

}  // namespace solitaire
