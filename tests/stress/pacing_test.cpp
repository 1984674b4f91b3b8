// How `stress` sizes its runs, on solvers that only claim to take time.
#include "stress/stress.hpp"
#include "tests/support/parsing.hpp"
#include "tests/support/sandbox.hpp"

namespace solitaire::test {
namespace {

class Pacing : public Sandbox {
 protected:
  // The seconds that a run on these pairs takes.
  using Cost = std::function<double(const std::vector<Pair>&)>;

  StressReport try_solver(const Cost& cost, const StressPlan& plan) {
    const RunSolver solver = [&](const std::string& input) {
      const std::vector<Pair> pairs = parse(input, database.game()).pairs;
      ProcessResult result;
      result.time = std::min(Seconds(cost(pairs)), plan.timeout);
      total += result.time;
      if (result.time == plan.timeout) result.end = ProcessResult::End::kTimedOut;
      for (const auto [from, to] : pairs) {
        result.output += database.reachable(from, to) ? "YES\n" : "NO\n";
      }
      return result;
    };
    total = {};
    return stress(database, solver, plan);
  }

  static Cost linear(double start_up, double per_pair) {
    return [=](const std::vector<Pair>& pairs) {
      return start_up + per_pair * static_cast<double>(pairs.size());
    };
  }

  const Database database{build_database({8, 8, 2}, 4)};
  Seconds total{};
};

TEST_F(Pacing, EndsInAboutAMinuteWhateverTheSolver) {
  for (const Judge judge : {Judge::kHdu, Judge::kPoj}) {
    for (const Cost& cost : {linear(0, 0.06), linear(0.15, 0.01), linear(0, 4), linear(6, 0)}) {
      const StressReport report = try_solver(cost, {.judge = judge});
      EXPECT_FALSE(report.failure);
      EXPECT_TRUE(report.out_of_time);
      EXPECT_GE(report.pairs_passed, 5);
      EXPECT_NEAR(total.count(), 60, 6);
    }
  }
}

TEST_F(Pacing, TriesEveryPairThatIsAskedFor) {
  const StressReport report = try_solver(linear(0, 0.06), {.pairs = 2000});
  EXPECT_FALSE(report.failure);
  EXPECT_FALSE(report.out_of_time);
  EXPECT_EQ(report.pairs_passed, 2000);
  EXPECT_NEAR(report.usage.slowest.count(), 2.5, 0.15);
  EXPECT_NEAR(static_cast<double>(report.usage.pairs_in_slowest), 42, 1);
}

TEST_F(Pacing, GivesSeveralPairsToASolverWithALongStartUp) {
  for (const double start_up : {3.0, 8.0}) {
    EXPECT_GE(try_solver(linear(start_up, 0.001), {.judge = Judge::kHdu}).usage.pairs_in_slowest,
              32);
  }
}

TEST_F(Pacing, ForgivesASolverThatSlowsDown) {
  std::size_t seen = 0;
  const Cost cost = [&](const std::vector<Pair>& pairs) {
    seen += pairs.size();
    return (seen < 500 ? 0.001 : 0.5) * static_cast<double>(pairs.size());
  };
  EXPECT_FALSE(try_solver(cost, {.pairs = 1000}).failure);
}

TEST_F(Pacing, FindsThePairOnWhichASolverHangs) {
  const Pair fatal = make_cases(database, 8, hard_pairs(database, 8), 0, 500, 501)[0].pair();
  const auto failure = try_solver(
                           [&](const std::vector<Pair>& pairs) {
                             return 99.0 * static_cast<double>(std::ranges::count(pairs, fatal));
                           },
                           {})
                           .failure;
  ASSERT_TRUE(failure);
  EXPECT_EQ(failure->kind, Failure::Kind::kTimeOut);
  ASSERT_EQ(failure->input.size(), 1);
  EXPECT_EQ(failure->input[0].pair(), fatal);
}

TEST_F(Pacing, BlamesAHangThatOnlyALongRunShows) {
  const auto failure =
      try_solver([](const std::vector<Pair>& pairs) { return pairs.size() > 256 ? 99 : 0.001; }, {})
          .failure;
  ASSERT_TRUE(failure);
  EXPECT_EQ(failure->kind, Failure::Kind::kTimeOut);
}

}  // namespace
}  // namespace solitaire::test
