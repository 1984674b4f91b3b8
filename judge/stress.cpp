#include "judge/stress.hpp"

#include <algorithm>
#include <sstream>

namespace solitaire {
namespace {

using Kind = Failure::Kind;

// Enough for a counter of one byte to wrap between cases.
constexpr std::uint64_t kLargestBatch = 300;

// Shrinking stops early once the solver has used this much time, or has timed out this often.
constexpr Seconds kShrinkingTime{60};
constexpr int kShrinkingTimeOuts = 2;

std::vector<std::string> lines_of(const std::string& output) {
  constexpr const char* kSpace = " \t\r";
  std::vector<std::string> lines;
  std::istringstream stream(output);
  for (std::string line; std::getline(stream, line);) {
    line.erase(line.find_last_not_of(kSpace) + 1).erase(0, line.find_first_not_of(kSpace));
    if (!line.empty()) lines.push_back(line);
  }
  return lines;
}

std::optional<Failure> grade(const std::vector<Case>& input, const ProcessResult& run) {
  const std::vector<std::string> lines = lines_of(run.output);
  const auto failure = [&](Kind kind, std::size_t line = 0) {
    return Failure{kind, input, run, lines, line};
  };
  if (run.end == ProcessResult::End::kTimedOut) return failure(Kind::kTimeOut);
  if (run.end == ProcessResult::End::kFlooded) return failure(Kind::kFlood);
  if (run.code != 0) return failure(Kind::kCrash);
  for (std::size_t line = 0; line < lines.size(); ++line) {
    if (lines[line] != "YES" && lines[line] != "NO") return failure(Kind::kMalformedLine, line);
  }
  if (lines.size() < input.size()) return failure(Kind::kMissingLines);
  if (lines.size() > input.size()) return failure(Kind::kExtraLines);
  for (std::size_t line = 0; line < lines.size(); ++line) {
    if ((lines[line] == "YES") != input[line].reachable) return failure(Kind::kWrongAnswer, line);
  }
  return std::nullopt;
}

// Drops cases for as long as the solver still fails in the same way.
class Shrinker {
 public:
  Shrinker(const RunSolver& solver, Judge judge, Failure failure)
      : solver_(solver), judge_(judge), best_(std::move(failure)) {}

  Failure shrink() && {
    if (best_.kind == Kind::kWrongAnswer && size() > 1) adopt_if_failing({best_.input[best_.line]});
    for (std::size_t span = divide_up(size(), 2); size() > 1; span = divide_up(span, 2)) {
      // Dropping one case can make another needless, so single cases are tried until none goes.
      if (!drop_spans(span) && span == 1) break;
    }
    return std::move(best_);
  }

 private:
  [[nodiscard]] std::size_t size() const { return best_.input.size(); }

  bool drop_spans(std::size_t span) {
    const std::size_t before = size();
    for (std::size_t first = 0; first < size();) {
      std::vector<Case> rest = best_.input;
      rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(first),
                 rest.begin() + static_cast<std::ptrdiff_t>(std::min(first + span, size())));
      if (rest.empty() || !adopt_if_failing(rest)) first += span;
    }
    return size() < before;
  }

  bool adopt_if_failing(const std::vector<Case>& input) {
    if (time_ > kShrinkingTime || time_outs_ >= kShrinkingTimeOuts) return false;
    const ProcessResult run = solver_(judge_input(judge_, input));
    time_ += run.time;
    if (run.end == ProcessResult::End::kTimedOut) ++time_outs_;
    std::optional<Failure> failure = grade(input, run);
    if (!failure || failure->kind != best_.kind) return false;
    best_ = std::move(*failure);
    return true;
  }

  const RunSolver& solver_;
  Judge judge_;
  Failure best_;
  Seconds time_{};
  int time_outs_ = 0;
};

}  // namespace

StressReport stress(const Database& database, const RunSolver& solver,
                    const StressOptions& options) {
  const PairSource source = hard_pairs(database, options.moves);
  const std::uint64_t largest = options.judge == Judge::kPoj ? 1 : kLargestBatch;
  StressReport report;
  // Small batches come first, so that a solver that always fails leaves little to shrink.
  for (std::uint64_t size = 1; report.pairs_passed < options.pairs;
       size = std::min(4 * size, largest)) {
    const std::uint64_t end = std::min(report.pairs_passed + size, options.pairs);
    const auto input =
        make_cases(database, options.moves, source, options.seed, report.pairs_passed, end);
    const ProcessResult run = solver(judge_input(options.judge, input));
    if (std::optional<Failure> failure = grade(input, run)) {
      report.failure = Shrinker(solver, options.judge, std::move(*failure)).shrink();
      break;
    }
    report.pairs_passed = end;
    report.time += run.time;
    options.on_progress(static_cast<double>(end) / static_cast<double>(options.pairs));
  }
  return report;
}

}  // namespace solitaire
