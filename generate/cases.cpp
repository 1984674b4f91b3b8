#include "generate/cases.hpp"

#include <memory>

#include "generate/random_positions.hpp"

namespace solitaire {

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
