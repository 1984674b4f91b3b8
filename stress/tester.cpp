#include "stress/tester.hpp"

#include <algorithm>
#include <sstream>

namespace solitaire {
namespace {

using End = Ending::End;
using Kind = Failure::Kind;

// A run of this many pairs is long enough to overflow a solver's one-byte counter of cases.
constexpr std::size_t kLargestBatch = 300;

// Apart from its start-up, a run should take a quarter of the time allowed, and at most this long.
constexpr Seconds kLongestAim{5};

constexpr std::size_t kKeptObservations = 20'000;

}  // namespace

std::optional<Failure> Tester::run(std::span<const Case> cases) {
  if (judge_ != Judge::kPoj) return run_once(cases);
  for (const Case& each : cases) {
    if (std::optional<Failure> failure = run_once({&each, 1})) return failure;
  }
  return std::nullopt;
}

std::optional<Failure> Tester::run_once(std::span<const Case> cases) {
  Failure failure{
      Kind::kMemoryLimit, {cases.begin(), cases.end()}, (*solver_)(judge_input(judge_, cases))};
  const ProcessResult& run = failure.run;
  spent_ += run.time;
  if (run.time >= usage_.slowest) usage_ = {run.time, cases.size(), usage_.peak_bytes};
  usage_.peak_bytes = std::max(usage_.peak_bytes, run.peak_bytes);
  size_next_run(cases.size(), run);

  const std::optional<Kind> kind = grade(failure);
  // Too much memory is reported in place of a crash or a time-out, but not of a wrong line.
  const bool over_memory = run.peak_bytes > plan_->memory_bytes;
  if (over_memory && (!kind || kind == Kind::kCrash || kind == Kind::kTimeOut)) return failure;
  if (!kind) return std::nullopt;
  failure.kind = *kind;
  return failure;
}

// Runs grow step by step, because a few pairs say little about the solver's speed. The quickest run
// so far is taken as its start-up time, so that a solver that starts slowly still gets many pairs.
void Tester::size_next_run(std::size_t pairs, const ProcessResult& run) {
  quickest_ = std::min(quickest_, run.time);
  if (run.end == End::kTimedOut)
    timed_out_size_ = std::min(timed_out_size_, std::max<std::size_t>(pairs, 2));
  const Seconds aim = std::clamp((plan_->timeout - quickest_) / 4, Seconds(0), kLongestAim);
  const Seconds spent = run.time - quickest_;
  const double most = 4 * run.time <= aim ? 4 : 2;
  const double growth = most * spent <= aim ? most : aim / spent;
  batch_size_ =
      std::clamp<std::size_t>(static_cast<std::size_t>(growth * static_cast<double>(pairs)), 1,
                              std::min(kLargestBatch, timed_out_size_ - 1));
}

// This also fills in the failure's answers, and records them as observations.
std::optional<Kind> Tester::grade(Failure& failure) {
  if (failure.run.end == End::kTimedOut) return Kind::kTimeOut;
  if (failure.run.end == End::kFlooded) return Kind::kFlood;
  if (!failure.run.is_clean()) return Kind::kCrash;
  std::istringstream output(failure.run.output);
  std::size_t line_number = 0;
  while (const std::optional<std::string> line = next_line(output, line_number)) {
    const std::optional<Answer> answer = parse_answer(*line, plan_->detail);
    if (!answer) {
      failure.malformed = *line;
      return Kind::kMalformedLine;
    }
    failure.answers.push_back(*answer);
  }
  if (failure.answers.size() > failure.input.size()) return Kind::kExtraLines;
  const bool is_whole = failure.answers.size() == failure.input.size();
  for (std::size_t index = 0; index < failure.answers.size(); ++index) {
    const Pair pair = failure.input[index].pair();
    const std::optional<int> truth = database_->distance(pair.from, pair.to, plan_->moves);
    const bool wrong = !is_right(database_->game(), pair, truth, failure.answers[index]);
    if (wrong) failure.wrong.push_back(index);
    if (is_whole) observations_.push_back({failure.input[index], failure.answers[index], wrong});
    if (observations_.size() > kKeptObservations) observations_.pop_front();
  }
  if (!is_whole) return Kind::kMissingLines;
  return failure.wrong.empty() ? std::nullopt : std::optional(Kind::kWrongAnswer);
}

}  // namespace solitaire
