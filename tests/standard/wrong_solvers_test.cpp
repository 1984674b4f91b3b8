// `stress` and `generate` against solvers with the bugs that contestants write.
#include <memory>

#include "stress/stress.hpp"
#include "tests/support/contest_solver.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/sandbox.hpp"

namespace solitaire::test {
namespace {

using Kind = Failure::Kind;
using testing::IsEmpty;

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

// A right solver whose output is changed, and which may also change how its run ends.
RunSolver right_solver_but(void (*change)(ProcessResult&)) {
  return [right = solver_with(Bug::kNone), change](const std::string& input) {
    ProcessResult result = right(input);
    change(result);
    return result;
  };
}

class WrongSolvers : public testing::Test {
 protected:
  [[nodiscard]] StressReport report_on(const RunSolver& solver, const StressPlan& plan = {}) const {
    return stress(database, solver, plan);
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

TEST_F(WrongSolvers, AreNeverBlamedWithoutTheirBugs) {
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    const StressReport report = report_on(solver_with(Bug::kNone), {.pairs = 600, .seed = seed});
    EXPECT_FALSE(report.failure);
    EXPECT_EQ(report.pairs_passed, 600);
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

TEST_F(WrongSolvers, AreTakenForSpojOnlyIfTheyPassItsTrial) {
  for (const Bug bug : {Bug::kNone, Bug::kLabelledPieces, Bug::kLimitSeven}) {
    for (const auto& [judge, reading] :
         {std::pair{Judge::kHdu, &until_the_end}, std::pair{Judge::kSpoj, &past_the_count}}) {
      const StressReport report = report_on(solver_with(bug, reading), {.pairs = 20});
      EXPECT_EQ(report.judge, judge);
      EXPECT_EQ(report.failure.has_value(), bug != Bug::kNone);
    }
  }
}

TEST_F(WrongSolvers, AreToldWhichFramingFits) {
  for (const auto& [own, reading] :
       {std::pair{Judge::kHdu, &until_the_end}, std::pair{Judge::kPoj, &first_pair},
        std::pair{Judge::kSpoj, &past_the_count}}) {
    const RunSolver solver = solver_with(Bug::kNone, reading);
    EXPECT_FALSE(report_on(solver, {.judge = own, .pairs = 20}).failure);
    const StressReport report =
        report_on(solver, {.judge = own == Judge::kHdu ? Judge::kSpoj : Judge::kHdu});
    EXPECT_TRUE(report.failure);
    EXPECT_EQ(report.better_judge, own);
    EXPECT_THAT(report.diagnosis.cause, IsEmpty());
  }
}

TEST_F(WrongSolvers, ThatFailOnASecondPairNeverPass) {
  const auto expect_failure = [&](const RunSolver& solver, Kind kind, std::optional<Judge> fits) {
    // Even a test of one pair includes the trial.
    const StressReport report = report_on(solver, {.pairs = 1});
    EXPECT_EQ(report.judge, Judge::kHdu);
    EXPECT_EQ(report.better_judge, fits);
    ASSERT_TRUE(report.failure);
    EXPECT_EQ(report.failure->kind, kind);
    EXPECT_EQ(report.failure->input.size(), 2);
  };
  expect_failure(solver_with(Bug::kNone, first_pair), Kind::kMissingLines, Judge::kPoj);
  const auto crash_on_the_second = [](ProcessResult& run) {
    run.code = run.output.size() > 4 ? 1 : 0;
    run.output.resize(run.output.find('\n') + 1);
  };
  expect_failure(right_solver_but(crash_on_the_second), Kind::kCrash, std::nullopt);
  const auto forget_line_ends = [](ProcessResult& run) { std::erase(run.output, '\n'); };
  expect_failure(right_solver_but(forget_line_ends), Kind::kMalformedLine, std::nullopt);
  const auto stop_after_yes = [](ProcessResult& run) {
    if (const std::size_t last = run.output.find('S'); last != std::string::npos) {
      run.output.resize(last + 1);
    }
  };
  expect_failure(right_solver_but(stop_after_yes), Kind::kMissingLines, std::nullopt);
}

TEST_F(WrongSolvers, AreShownTheirNearestFailure) {
  const auto distance_shown = [&](const StressReport& report) {
    return oracle.distance(report.failure.value().input.at(0).pair(), 8);
  };
  EXPECT_EQ(distance_shown(report_on(solver_with(Bug::kLabelledPieces))), 0);

  const StressReport seven = report_on(solver_with(Bug::kLimitSeven));
  EXPECT_EQ(distance_shown(seven), 8);
  for (std::size_t distance = 0; distance <= 11; ++distance) {
    const Tally tally = seven.diagnosis.tallies.at(distance);
    EXPECT_GT(tally.tried, 0);
    EXPECT_EQ(tally.wrong, distance == 8 ? tally.tried : 0);
  }
}

TEST_F(WrongSolvers, AreNotToldOfALeakIfALaterPairIsToBlame) {
  const auto sort_the_answers = [](ProcessResult& run) {
    const auto count = [&](char letter) { return std::ranges::count(run.output, letter); };
    std::string sorted;
    for (auto left = count('N'); left > 0; --left) sorted += "NO\n";
    for (auto left = count('Y'); left > 0; --left) sorted += "YES\n";
    run.output = sorted;
  };
  const StressReport report = report_on(right_solver_but(sort_the_answers));
  EXPECT_EQ(report.failure.value().input.size(), 2);
  EXPECT_THAT(report.diagnosis.cause, IsEmpty());
}

// Landing on a third piece and moving on looks like a jump over three, but it takes two moves.
TEST_F(WrongSolvers, AreNotToldOfAWiderRuleMerelyBecauseANarrowerOneFailed) {
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    const StressReport report = report_on(solver_with(Bug::kJumpOverTwoOntoAPiece), {.seed = seed});
    EXPECT_TRUE(report.failure);
    EXPECT_THAT(report.diagnosis.cause, Not(HasSubstr("two or more"))) << "seed " << seed;
  }
}

struct Verdict {
  const char* name;
  Bug bug;
  // The first line of the cause. It is empty for a bug that `stress` has no cause for.
  std::string cause = {};

  friend std::ostream& operator<<(std::ostream& out, const Verdict& verdict) {
    return out << verdict.name;
  }
};

class Causes : public WrongSolvers, public testing::WithParamInterface<Verdict> {};

TEST_P(Causes, AreTrueOrAbsent) {
  const Verdict& expected = GetParam();
  const RunSolver solver = solver_with(expected.bug);
  ContestSolver right(Bug::kNone);
  // Confirming a cause takes far longer than refuting one.
  for (std::uint64_t seed = 1; seed <= (expected.cause.empty() ? 5U : 2U); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    const StressReport report = report_on(solver, {.seed = seed});
    ASSERT_TRUE(report.failure && report.failure->kind == Kind::kWrongAnswer);
    const std::string& cause = report.diagnosis.cause;
    EXPECT_EQ(cause.substr(0, cause.find(".\n")), expected.cause);
    const std::vector<Case>& input = report.failure->input;
    EXPECT_NE(report.failure->run.output, right.answer_all(case_lines(input)));
    if (expected.bug != Bug::kErrsAtRandom) {
      EXPECT_LE(input.size(), expected.bug == Bug::kStateKept ? 3 : 1);
    }
  }
}

constexpr const char* kOrder = "the answer depends on the order in which the pieces are listed";

INSTANTIATE_TEST_SUITE_P(
    OnTheList, Causes,
    testing::Values(
        Verdict{"Random", Bug::kErrsAtRandom, "the solver's answers differ between runs"},
        Verdict{"StateKept", Bug::kStateKept, "state leaks from one pair to the next"},
        Verdict{"LabelledPieces", Bug::kLabelledPieces, kOrder},
        Verdict{"OnlySomeOrders", Bug::kOnlySomeOrders, kOrder},
        Verdict{"LimitSeven", Bug::kLimitSeven, "the solver's limit is 7, not 8"},
        Verdict{"LimitNine", Bug::kLimitNine, "the solver's limit is 9, not 8"},
        Verdict{"JumpOverTwo", Bug::kJumpOverTwo, "the solver allows a jump over two pieces"},
        Verdict{"JumpOverMany", Bug::kJumpOverMany,
                "the solver allows a jump over two or more pieces"},
        Verdict{"ChainedJumps", Bug::kChainedJumps, "the solver allows several jumps in one move"},
        Verdict{"WrapsIntoNextRow", Bug::kWrapsIntoNextRow,
                "the solver allows a move off the side into the next row"},
        Verdict{"WrapsTopToBottom", Bug::kWrapsTopToBottom,
                "the solver allows a move round the top or bottom"},
        Verdict{"JumpsOverNothing", Bug::kJumpsOverNothing,
                "the solver allows a jump over an empty square"}));

// Several of these come close to a cause on the list.
INSTANTIATE_TEST_SUITE_P(
    OffTheList, Causes,
    testing::Values(Verdict{"EqualNeverTested", Bug::kEqualNeverTested},
                    Verdict{"ArrayOfEight", Bug::kArrayOfEight},
                    Verdict{"NoJumpLeft", Bug::kNoJumpLeft},
                    Verdict{"NoJumpDown", Bug::kNoJumpDown},
                    Verdict{"NoJumpOntoTopEdge", Bug::kNoJumpOntoTopEdge},
                    Verdict{"NoJumpOntoRightEdge", Bug::kNoJumpOntoRightEdge},
                    Verdict{"NoJumpUpInColumnThree", Bug::kNoJumpUpInColumnThree},
                    Verdict{"JumpOverTwoInRowsOnly", Bug::kJumpOverTwoInRowsOnly},
                    Verdict{"WrapsBothWays", Bug::kWrapsBothWays},
                    Verdict{"CollidingCodes", Bug::kCollidingCodes},
                    Verdict{"SmallFrontier", Bug::kSmallFrontier},
                    Verdict{"FirstPieceNeverJumps", Bug::kFirstPieceNeverJumps},
                    Verdict{"OneMoreMoveFromTheTopHalf", Bug::kOneMoreMoveFromTheTopHalf},
                    Verdict{"YesIfFirstRowsDiffer", Bug::kYesIfFirstRowsDiffer}));

}  // namespace
}  // namespace solitaire::test
