#include "stress/tester.hpp"

#include <algorithm>
#include <sstream>

namespace solitaire {
namespace {

using End = ProcessResult::End;
using Kind = Failure::Kind;

// Enough for a counter of one byte to wrap between cases.
constexpr std::size_t kLargestBatch = 300;

// Beyond the start-up, runs aim for a quarter of the time allowed, but for no longer than this.
constexpr Seconds kLongestAim{5};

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

}  // namespace

void Usage::add(const ProcessResult& run, std::size_t pairs) {
  peak_bytes = std::max(peak_bytes, run.peak_bytes);
  if (run.time < slowest) return;
  slowest = run.time;
  pairs_in_slowest = pairs;
}

std::optional<Failure> Tester::run(std::span<const Case> cases) {
  if (judge_ != Judge::kPoj) return run_once(cases);
  for (const Case& each : cases) {
    if (std::optional<Failure> failure = run_once({&each, 1})) return failure;
  }
  return std::nullopt;
}

std::optional<Failure> Tester::run_once(std::span<const Case> cases) {
  const ProcessResult run = solver_(judge_input(judge_, cases));
  spent_ += run.time;
  usage_.add(run, cases.size());
  size_next_run(cases.size(), run);

  Failure failure{Kind::kMemoryLimit, {cases.begin(), cases.end()}, run, lines_of(run.output)};
  const std::optional<Kind> kind = grade(failure);
  // Lack of memory explains a crash or a time-out, but not a wrong line.
  const bool over_memory = run.peak_bytes > problem_.memory_bytes;
  if (over_memory && (!kind || kind == Kind::kCrash || kind == Kind::kTimeOut)) return failure;
  if (!kind) return std::nullopt;
  failure.kind = *kind;
  return failure;
}

// Runs grow by steps, since a few pairs say little of the speed, and so that a solver that always
// fails leaves little to shrink. The quickest run stands for the solver's start-up, which must not
// keep it from ever getting several pairs.
void Tester::size_next_run(std::size_t pairs, const ProcessResult& run) {
  quickest_ = std::min(quickest_, run.time);
  if (run.end == End::kTimedOut)
    timed_out_size_ = std::min(timed_out_size_, std::max<std::size_t>(pairs, 2));
  const Seconds aim = std::clamp((problem_.timeout - quickest_) / 4, Seconds(0), kLongestAim);
  const Seconds spent = run.time - quickest_;
  const double most = 4 * run.time <= aim ? 4 : 2;
  const double growth = most * spent <= aim ? most : aim / spent;
  batch_size_ =
      std::clamp<std::size_t>(static_cast<std::size_t>(growth * static_cast<double>(pairs)), 1,
                              std::min(kLargestBatch, timed_out_size_ - 1));
}

// Also fills in which lines are at fault.
std::optional<Kind> Tester::grade(Failure& failure) const {
  if (failure.run.end == End::kTimedOut) return Kind::kTimeOut;
  if (failure.run.end == End::kFlooded) return Kind::kFlood;
  if (failure.run.end != End::kExited || failure.run.code != 0) return Kind::kCrash;
  std::vector<Answer> answers;
  for (const std::string& line : failure.lines) {
    failure.malformed = answers.size();
    std::optional<Answer> answer = parse_answer(line, problem_.detail);
    if (!answer) return Kind::kMalformedLine;
    answers.push_back(std::move(*answer));
  }
  if (answers.size() < failure.input.size()) return Kind::kMissingLines;
  if (answers.size() > failure.input.size()) return Kind::kExtraLines;
  for (std::size_t index = 0; index < answers.size(); ++index) {
    const Pair pair = failure.input[index].pair();
    const Mistake mistake =
        find_mistake(database_.game(), pair, database_.distance(pair.from, pair.to, problem_.moves),
                     answers[index], problem_.detail);
    if (mistake != Mistake::kNone) failure.wrong.push_back({index, answers[index], mistake});
  }
  return failure.wrong.empty() ? std::nullopt : std::optional(Kind::kWrongAnswer);
}

}  // namespace solitaire
