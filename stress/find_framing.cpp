#include "stress/find_framing.hpp"

#include <algorithm>

#include "generate/random_walker.hpp"
#include "generate/special_positions.hpp"

namespace solitaire {
namespace {

enum class Fit { kNone, kLineCount, kWellFormed, kPasses };

// In the standard game, this seed's pairs are NO for a solver that is one number early or late, as
// a solver for HDU is on SPOJ's input and the reverse. Its first number is not their count.
constexpr std::uint64_t kTrialSeed = 58213;
constexpr std::uint64_t kTrialPairs = 2;
constexpr int kTrialDistance = 3;

std::vector<Case> trial_cases(const Database& database, int moves) {
  const RandomWalker walker(database);
  const auto near_pair = [&](std::uint64_t, Random& random) {
    const Position start = uniform_position(database.game(), random);
    const RandomWalker::Result walked = walker.walk_apart(
        {start, start}, std::min(moves, kTrialDistance), RandomWalker::Ends::kTarget, random);
    return shuffled_case(walked.pair, random);
  };
  return make_cases(database, moves, near_pair, kTrialSeed, 0, kTrialPairs);
}

Fit fit_of(const std::optional<Failure>& failure) {
  if (!failure) return Fit::kPasses;
  if (failure->lines.size() != failure->input.size()) return Fit::kNone;
  if (failure->kind == Failure::Kind::kMemoryLimit && failure->run.code == 0) return Fit::kPasses;
  return failure->kind == Failure::Kind::kWrongAnswer ? Fit::kWellFormed : Fit::kLineCount;
}

}  // namespace

Framing find_framing(const Database& database, const RunSolver& solver, const Problem& problem,
                     Judge preferred) {
  const std::vector<Case> cases = trial_cases(database, problem.moves);
  std::vector<Judge> judges{Judge::kHdu, Judge::kSpoj, Judge::kPoj};
  std::erase(judges, preferred);
  judges.insert(judges.begin(), preferred);
  Framing best;
  std::optional<Fit> best_fit;
  for (const Judge judge : judges) {
    // A solver that answers several pairs must answer them rightly, even if it passes with one.
    if (best_fit == Fit::kPasses || (judge == Judge::kPoj && best_fit == Fit::kWellFormed)) break;
    Tester tester(database, solver, problem, judge);
    std::optional<Failure> failure = tester.run(cases);
    best.spent += tester.spent();
    if (const Fit fit = fit_of(failure); fit > best_fit) {
      best = {judge, fit != Fit::kNone, std::move(failure), best.spent};
      best_fit = fit;
    }
  }
  return best;
}

}  // namespace solitaire
