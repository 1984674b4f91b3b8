#include "stress/stress.hpp"

#include <algorithm>

#include "core/system/bits.hpp"
#include "stress/find_framing.hpp"
#include "stress/shrink.hpp"

namespace solitaire {
namespace {

constexpr std::uint64_t kDefaultPairs = 10'000;
constexpr Seconds kDefaultTime{55};

// The size of a run is our choice, so its time-out may be our fault. It counts only if a part fails
// too, or if the parts are so quick that their sum cannot explain it.
std::optional<Failure> run_or_split(Tester& tester, std::span<const Case> cases) {
  constexpr std::size_t kParts = 8;
  std::optional<Failure> failure = tester.run(cases);
  if (!failure || failure->kind != Failure::Kind::kTimeOut || cases.size() == 1) return failure;
  const Seconds before = tester.spent();
  for (const std::size_t size = divide_up(cases.size(), kParts); !cases.empty();) {
    const std::span<const Case> part = cases.first(std::min(size, cases.size()));
    if (std::optional<Failure> smaller = run_or_split(tester, part)) return smaller;
    cases = cases.subspan(part.size());
  }
  return tester.spent() - before < tester.problem().timeout / 2 ? failure : std::nullopt;
}

void run_hard_mix(Tester& tester, const StressOptions& options, Seconds time_left,
                  StressReport& report) {
  const int moves = options.problem.moves;
  const PairSource source = hard_pairs(tester.database(), moves);
  const std::uint64_t pairs = options.pairs.value_or(kDefaultPairs);
  while (report.pairs_passed < pairs && !report.out_of_time) {
    const std::uint64_t end = std::min(report.pairs_passed + tester.batch_size(), pairs);
    report.failure = run_or_split(tester, make_cases(tester.database(), moves, source, options.seed,
                                                     report.pairs_passed, end));
    if (report.failure) return;
    report.pairs_passed = end;
    const double time_used = options.pairs ? 0 : std::min(1.0, tester.spent() / time_left);
    report.out_of_time = time_used == 1 && end < pairs;
    options.on_progress(std::max(time_used, static_cast<double>(end) / static_cast<double>(pairs)));
  }
}

void run_files(Tester& tester, const StressOptions& options, StressReport& report) {
  for (const std::vector<Case>& cases : options.files) {
    report.failure = tester.run(cases);
    if (report.failure) return;
    report.pairs_passed += cases.size();
    options.on_progress(static_cast<double>(++report.files_passed) /
                        static_cast<double>(options.files.size()));
  }
}

}  // namespace

StressReport stress(const Database& database, const RunSolver& solver,
                    const StressOptions& options) {
  Framing framing = options.judge ? Framing{*options.judge, true}
                                  : find_framing(database, solver, options.problem, Judge::kHdu);
  StressReport report;
  report.judge = framing.judge;
  report.judge_is_default = !framing.fits;
  Tester tester(database, solver, options.problem, report.judge);
  if (!options.files.empty()) {
    run_files(tester, options, report);
  } else if (framing.failure) {
    report.failure = std::move(framing.failure);
  } else {
    run_hard_mix(tester, options, std::max(kDefaultTime - framing.spent, kDefaultTime / 2), report);
  }
  report.time = tester.spent();
  report.usage = tester.usage();
  if (!report.failure) return report;

  report.usage.add(report.failure->run, report.failure->input.size());
  if (options.judge) {
    const Framing best = find_framing(database, solver, options.problem, report.judge);
    if (best.judge != report.judge && !best.failure) report.better_judge = best.judge;
  }
  report.failure = shrink(tester, std::move(*report.failure));
  return report;
}

}  // namespace solitaire
