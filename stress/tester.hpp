#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "generate/cases.hpp"
#include "generate/framing.hpp"
#include "solitaire/database.hpp"
#include "stress/answer.hpp"
#include "stress/process.hpp"

namespace solitaire {

/// What a solver is asked to do, and within what limits.
struct Problem {
  int moves = kStandardMoves;
  Detail detail = Detail::kVerdict;
  Seconds timeout{10};
  std::uint64_t memory_bytes = UINT64_MAX;
};

/// A run of the solver that went wrong.
struct Failure {
  enum class Kind {
    kTimeOut,
    kFlood,
    kCrash,
    kMalformedLine,
    kMissingLines,
    kExtraLines,
    kWrongAnswer,
    kMemoryLimit,
  };

  Kind kind;
  std::vector<Case> input;
  ProcessResult run;
  /// The answers up to the first malformed line, and that line.
  std::vector<Answer> answers = {};
  std::string malformed = {};
  /// The indexes of the wrong answers, in order.
  std::vector<std::size_t> wrong = {};
};

/// What the solver said about one pair, in a run that gave an answer for every pair.
struct Observation {
  Case asked;
  Answer answer;
  bool wrong;
};

/// The most time and memory that any run took.
struct Usage {
  Seconds slowest{};
  std::size_t pairs_in_slowest = 0;
  std::uint64_t peak_bytes = 0;
};

/// Runs the solver once on the given input.
using RunSolver = std::function<ProcessResult(const std::string& input)>;

/// Runs a solver in one framing, grades its output, and keeps track of its speed.
class Tester {
 public:
  Tester(const Database& database, const RunSolver& solver, const Problem& problem, Judge judge)
      : database_(&database), solver_(&solver), problem_(problem), judge_(judge) {}

  [[nodiscard]] const Database& database() const { return *database_; }
  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] Judge judge() const { return judge_; }
  [[nodiscard]] const Usage& usage() const { return usage_; }

  /// The time of all runs so far.
  [[nodiscard]] Seconds spent() const { return spent_; }

  /// How many pairs the next run can take and still end well within the timeout.
  [[nodiscard]] std::size_t batch_size() const { return judge_ == Judge::kPoj ? 1 : batch_size_; }

  /// Makes one run. For POJ it makes a run for each case, until one fails.
  std::optional<Failure> run(std::span<const Case> cases);

  /// The observations since the last call, or the latest 20,000 of them.
  std::deque<Observation> take_observations() { return std::exchange(observations_, {}); }

 private:
  std::optional<Failure> run_once(std::span<const Case> cases);
  void size_next_run(std::size_t pairs, const ProcessResult& run);
  std::optional<Failure::Kind> grade(Failure& failure);

  const Database* database_;
  const RunSolver* solver_;
  Problem problem_;
  Judge judge_;
  Usage usage_;
  std::deque<Observation> observations_;
  Seconds spent_{};
  std::size_t batch_size_ = 1;
  std::size_t timed_out_size_ = SIZE_MAX;
  Seconds quickest_ = Seconds::max();
};

}  // namespace solitaire
