#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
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

struct WrongAnswer {
  /// Which case, and so which line.
  std::size_t index;
  Answer given;
  Mistake mistake;
};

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
  /// The lines of output that are not blank, without the spaces around them.
  std::vector<std::string> lines;
  /// Of kMalformedLine: which line.
  std::size_t malformed = 0;
  /// Of kWrongAnswer: all of them, in order.
  std::vector<WrongAnswer> wrong = {};
};

/// The most that any run took.
struct Usage {
  Seconds slowest{};
  std::size_t pairs_in_slowest = 0;
  std::uint64_t peak_bytes = 0;

  void add(const ProcessResult& run, std::size_t pairs);
};

/// Runs the solver once on the given input.
using RunSolver = std::function<ProcessResult(const std::string& input)>;

/// Runs a solver in one framing, grades its output, and keeps track of its speed.
class Tester {
 public:
  Tester(const Database& database, const RunSolver& solver, const Problem& problem, Judge judge)
      : database_(database), solver_(solver), problem_(problem), judge_(judge) {}

  [[nodiscard]] const Database& database() const { return database_; }
  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] const Usage& usage() const { return usage_; }

  /// The time of all runs so far.
  [[nodiscard]] Seconds spent() const { return spent_; }

  /// How many pairs the next run can take and still end well within the timeout.
  [[nodiscard]] std::size_t batch_size() const { return judge_ == Judge::kPoj ? 1 : batch_size_; }

  /// One run, or for POJ a run per case until one fails.
  std::optional<Failure> run(std::span<const Case> cases);

 private:
  void size_next_run(std::size_t pairs, const ProcessResult& run);
  std::optional<Failure> run_once(std::span<const Case> cases);
  [[nodiscard]] std::optional<Failure::Kind> grade(Failure& failure) const;

  const Database& database_;
  const RunSolver& solver_;
  Problem problem_;
  Judge judge_;
  Usage usage_;
  Seconds spent_{};
  std::size_t batch_size_ = 1;
  std::size_t timed_out_size_ = SIZE_MAX;
  Seconds quickest_ = Seconds::max();
};

}  // namespace solitaire
