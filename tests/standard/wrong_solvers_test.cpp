// `stress` and `generate` against solvers with the bugs that contestants write.
#include <memory>

#include "solitaire/solver.hpp"
#include "stress/diagnosis.hpp"
#include "stress/stress.hpp"
#include "tests/support/contest_solver.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/parsing.hpp"
#include "tests/support/sandbox.hpp"

namespace solitaire::test {
namespace {

using Kind = Failure::Kind;

// What a solver makes of its input before it reads pairs.
using Reading = std::string (*)(const std::string& input);

std::string until_the_end(const std::string& input) { return input; }
std::string first_pair(const std::string& input) { return input.substr(0, 32); }
std::string past_the_count(const std::string& input) {
  // A failed scanf leaves the last number as it was.
  return input.substr(input.find_first_of(" \n")) + " 1";
}

RunSolver solver_with(Bug bug, Reading reading = until_the_end) {
  return [solver = std::make_shared<ContestSolver>(bug), reading](const std::string& input) {
    ProcessResult result;
    result.output = solver->answer_all(reading(input));
    return result;
  };
}

class WrongSolvers : public testing::Test {
 protected:
  struct Examined {
    Case easiest;
    Diagnosis diagnosis;
  };

  [[nodiscard]] Examined examine(Bug bug, std::uint64_t seed) const {
    const RunSolver solver = solver_with(bug);
    std::optional<Failure> failure = stress(database, solver, {.seed = seed}).failure;
    Tester tester(database, solver, {}, Judge::kHdu);
    const Diagnosis diagnosis = diagnose(tester, failure.value(), FailingPair::kSimplify, seed);
    return {failure->input.at(0), diagnosis};
  }

  // How many of the hard mix's first pairs the solver gets wrong, given one per run.
  [[nodiscard]] int mistakes(ContestSolver& solver, std::uint64_t seed, std::uint64_t pairs) const {
    int count = 0;
    for (const Case& each : make_cases(database, 8, hard_pairs(database, 8), seed, 0, pairs)) {
      count += (solver.answer_all(case_lines({&each, 1})) == "YES\n") != each.reachable ? 1 : 0;
    }
    return count;
  }

  const Database database{standard_database()};
  const Oracle oracle{Game()};
};

TEST_F(WrongSolvers, PassWithoutTheirBugs) {
  const StressReport report = stress(database, solver_with(Bug::kNone), {.pairs = 2000});
  EXPECT_FALSE(report.failure);
  EXPECT_EQ(report.pairs_passed, 2000);
}

TEST_F(WrongSolvers, AreCaughtAndShrunkOnEverySeed) {
  ContestSolver right(Bug::kNone);
  for (int number = 1; number <= static_cast<int>(Bug::kStateKept); ++number) {
    const auto bug = static_cast<Bug>(number);
    const RunSolver solver = solver_with(bug);
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
      SCOPED_TRACE(testing::Message() << "bug " << number << ", seed " << seed);
      const auto failure = stress(database, solver, {.judge = Judge::kHdu, .seed = seed}).failure;
      ASSERT_TRUE(failure && failure->kind == Kind::kWrongAnswer);
      EXPECT_NE(failure->run.output, right.answer_all(case_lines(failure->input)));
      if (bug == Bug::kStateKept) {
        EXPECT_THAT(failure->input.size(), testing::AnyOf(2, 3));
      } else {
        EXPECT_EQ(failure->input.size(), 1);
      }
    }
  }
}

TEST_F(WrongSolvers, WithClassicBugsFailTwentyPairsOfAnySeed) {
  for (const Bug bug :
       {Bug::kEqualNeverTested, Bug::kArrayOfEight, Bug::kLabelledPieces, Bug::kOnlySomeOrders,
        Bug::kJumpOverTwo, Bug::kLimitSeven, Bug::kLimitNine}) {
    ContestSolver solver(bug);
    for (std::uint64_t seed = 1; seed <= 30; ++seed) {
      EXPECT_GT(mistakes(solver, seed, 20), 0) << static_cast<int>(bug) << ", seed " << seed;
    }
  }
}

TEST_F(WrongSolvers, AreFoundInTheirOwnFraming) {
  for (const auto& [judge, reading] :
       {std::pair{Judge::kHdu, &until_the_end}, std::pair{Judge::kPoj, &first_pair},
        std::pair{Judge::kSpoj, &past_the_count}}) {
    for (const Bug bug : {Bug::kNone, Bug::kLabelledPieces, Bug::kJumpOverTwo}) {
      // Ignoring the count, and every answer wrong, leaves nothing to tell SPOJ's from HDU's.
      if (judge == Judge::kSpoj && bug == Bug::kLabelledPieces) continue;
      const StressReport report = stress(database, solver_with(bug, reading), {.pairs = 20});
      EXPECT_EQ(report.judge, judge);
      EXPECT_EQ(report.failure.has_value(), bug != Bug::kNone);
    }
    const Judge other = judge == Judge::kHdu ? Judge::kSpoj : Judge::kHdu;
    EXPECT_EQ(stress(database, solver_with(Bug::kNone, reading), {.judge = other}).better_judge,
              judge);
  }
}

TEST_F(WrongSolvers, CannotHideKeptStateBehindOnePairPerRun) {
  const StressReport report = stress(database, solver_with(Bug::kStateKept), {});
  EXPECT_EQ(report.judge, Judge::kHdu);
  EXPECT_TRUE(report.failure);
}

TEST_F(WrongSolvers, AreShownTheirEasiestFailure) {
  const Examined unsorted = examine(Bug::kLabelledPieces, 1);
  EXPECT_EQ(oracle.distance(unsorted.easiest.pair(), 1), 0);
  EXPECT_TRUE(unsorted.diagnosis.depends_on_order);

  const Examined seven = examine(Bug::kLimitSeven, 1);
  EXPECT_EQ(oracle.distance(seven.easiest.pair(), 8), 8);
  EXPECT_FALSE(seven.diagnosis.depends_on_order);
  EXPECT_EQ(seven.diagnosis.other_limit, 7);
  for (std::size_t distance = 0; distance <= 10; ++distance) {
    const Tally tally = seven.diagnosis.tallies.at(distance);
    EXPECT_GT(tally.tried, 0);
    EXPECT_EQ(tally.wrong, distance == 8 ? tally.tried : 0);
  }

  const Diagnosis nine = examine(Bug::kLimitNine, 1).diagnosis;
  EXPECT_EQ(nine.other_limit, 9);
  EXPECT_FALSE(nine.short_cut);
}

TEST_F(WrongSolvers, AreToldTheirLooserRule) {
  for (const auto& [bug, name] :
       {std::pair{Bug::kJumpOverTwo, "a jump over two pieces"},
        std::pair{Bug::kChainedJumps, "several jumps in one move"},
        std::pair{Bug::kWrapsIntoNextRow, "a move off the side into the next row"},
        std::pair{Bug::kWrapsTopToBottom, "a move round the top or bottom"},
        std::pair{Bug::kJumpsOverNothing, "a jump over an empty square"}}) {
    const Examined examined = examine(bug, 1);
    const std::optional<ShortCut>& short_cut = examined.diagnosis.short_cut;
    ASSERT_TRUE(short_cut) << name;
    EXPECT_STREQ(short_cut->rule->name, name);
    EXPECT_LE(short_cut->path.size(), 8);
    Position position = examined.easiest.pair().from;
    for (const Move move : short_cut->path) position = move.apply(position);
    EXPECT_EQ(position, examined.easiest.pair().to);
  }
}

TEST_F(WrongSolvers, GetNoRuleThatDoesNotFit) {
  // Wrong on every third pair of nine moves, whatever it looks like.
  const RunSolver solver = [&](const std::string& input) {
    ProcessResult result;
    const Pair pair = parse(input).pairs.at(0);
    const bool lucky = (pair.from.bits() ^ pair.to.bits()) % 3 == 0;
    result.output = Solver().reachable(pair.from, pair.to, lucky ? 9 : 8) ? "YES\n" : "NO\n";
    return result;
  };
  std::optional<Failure> failure = stress(database, solver, {.judge = Judge::kPoj}).failure;
  Tester tester(database, solver, {}, Judge::kPoj);
  const Diagnosis diagnosis = diagnose(tester, failure.value(), FailingPair::kSimplify, 1);
  EXPECT_FALSE(diagnosis.other_limit);
  EXPECT_FALSE(diagnosis.short_cut) << diagnosis.short_cut->rule->name;
}

}  // namespace
}  // namespace solitaire::test
