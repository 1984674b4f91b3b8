#include "stress/stress.hpp"

#include <algorithm>

#include "core/system/bits.hpp"
#include "generate/random_positions.hpp"
#include "stress/tester.hpp"

namespace solitaire {
namespace {

using Kind = Failure::Kind;

constexpr Seconds kUsualTime{55};

// We choose the size of a run, so a time-out may be our fault. It counts against the solver only if
// a part of the run fails too, or if the parts are so quick that their sum cannot explain it.
std::optional<Failure> run_or_split(Tester& tester, std::span<const Case> cases) {
  constexpr std::size_t kParts = 8;
  std::optional<Failure> failure = tester.run(cases);
  if (!failure || failure->kind != Kind::kTimeOut || failure->input.size() == 1) return failure;
  const Seconds before = tester.spent();
  for (const std::size_t size = divide_up(cases.size(), kParts); !cases.empty();) {
    const std::span<const Case> part = cases.first(std::min(size, cases.size()));
    if (std::optional<Failure> smaller = run_or_split(tester, part)) return smaller;
    cases = cases.subspan(part.size());
  }
  return tester.spent() - before < tester.plan().timeout / 2 ? failure : std::nullopt;
}

// Three easy pairs that show which framing a solver reads. The seed was chosen so that, in the
// standard game, their answers are YES, NO, YES, and a solver that reads one number early or late
// gets the first one wrong.
std::vector<Case> trial_cases(const Database& database, int moves) {
  constexpr std::uint64_t kSeed = 5918;
  const RandomWalker walker(database);
  const auto source = [&](std::uint64_t number, Random& random) {
    const Position start = uniform_position(database.game(), random);
    const Position other = number == 1 ? uniform_position(database.game(), random) : start;
    const Pair pair =
        walker.walk_apart({start, other}, std::min(moves, 4), RandomWalker::Ends::kTarget, random)
            .pair;
    return Case{pair.from.squares(), pair.to.squares()};
  };
  return make_cases(database, moves, source, kSeed, 0, 3);
}

// One pair goes first, so that a solver that always hangs is waited for only once.
std::optional<Failure> run_trial(Tester& tester, std::span<const Case> trial) {
  std::optional<Failure> failure = tester.run(trial.first(1));
  return failure ? failure : run_or_split(tester, trial);
}

bool answers_are_right(const std::optional<Failure>& failure) {
  return !failure || (failure->kind == Kind::kMemoryLimit && failure->run.is_clean());
}

// Another framing that fits a solver that has failed the trial with this tester, if any does.
std::optional<Judge> fitting_judge(const Tester& failed, std::span<const Case> trial) {
  for (const Judge judge : {Judge::kHdu, Judge::kSpoj}) {
    Tester tester = failed.in_framing(judge);
    if (judge != failed.judge() && answers_are_right(run_trial(tester, trial))) return judge;
  }
  if (failed.judge() == Judge::kPoj) return std::nullopt;
  // A solver for POJ ends cleanly after one right answer, whether that answer is YES or NO.
  for (const std::span<const Case> cases : {trial, trial.subspan(1)}) {
    const std::optional<Failure> failure = failed.in_framing(Judge::kHdu).run(cases);
    if (!failure || failure->kind != Kind::kMissingLines || failure->answers.size() != 1 ||
        !failure->wrong.empty()) {
      return std::nullopt;
    }
  }
  return Judge::kPoj;
}

void run_hard_mix(Tester& tester, const StressPlan& plan, StressReport& report) {
  const PairSource source = hard_pairs(tester.database(), plan.moves);
  const std::uint64_t pairs = plan.pairs.value_or(kUsualPairs);
  while (report.pairs_passed < pairs && !report.out_of_time) {
    const std::uint64_t end = std::min(report.pairs_passed + tester.batch_size(), pairs);
    report.failure = run_or_split(tester, make_cases(tester.database(), plan.moves, source,
                                                     plan.seed, report.pairs_passed, end));
    if (report.failure) return;
    report.pairs_passed = end;
    const double time_used = plan.pairs ? 0 : std::min(1.0, tester.spent() / kUsualTime);
    report.out_of_time = time_used == 1 && end < pairs;
    plan.on_progress(std::max(time_used, static_cast<double>(end) / static_cast<double>(pairs)));
  }
}

void run_files(Tester& tester, const StressPlan& plan, StressReport& report) {
  for (const std::vector<Case>& cases : plan.files) {
    report.failure = tester.run(cases);
    if (report.failure) return;
    report.pairs_passed += cases.size();
    plan.on_progress(static_cast<double>(++report.files_passed) /
                     static_cast<double>(plan.files.size()));
  }
}

}  // namespace

StressReport stress(const Database& database, const RunSolver& solver, const StressPlan& plan) {
  const std::vector<Case> trial = trial_cases(database, plan.moves);
  StressReport report;
  Tester tester(database, solver, plan, plan.judge.value_or(Judge::kHdu));
  report.failure = run_trial(tester, trial);
  if (!answers_are_right(report.failure)) report.better_judge = fitting_judge(tester, trial);
  if (!plan.judge && report.better_judge == Judge::kSpoj) {
    tester = tester.in_framing(Judge::kSpoj);
    report = {};
  }

  const Seconds before = tester.spent();
  if (!plan.files.empty()) {
    run_files(tester, plan, report);
  } else if (!report.failure) {
    run_hard_mix(tester, plan, report);
  }
  report.judge = tester.judge();
  report.time = tester.spent() - before;
  report.usage = tester.usage();
  if (!report.failure) return report;

  Failure& failure = *report.failure;
  if (failure.kind == Kind::kWrongAnswer && failure.run.read_input && !report.better_judge) {
    report.diagnosis = diagnose(tester, failure);
  } else {
    shrink(tester, failure);
  }
  return report;
}

}  // namespace solitaire
