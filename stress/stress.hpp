// Tries another solver on many pairs, and reports its first failure.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "generate/framing.hpp"
#include "generate/looser_rules.hpp"
#include "stress/answer.hpp"
#include "stress/process.hpp"

namespace solitaire {

inline constexpr std::uint64_t kUsualPairs = 10'000;

struct StressPlan {
  int moves = kStandardMoves;
  Detail detail = Detail::kVerdict;
  Seconds timeout{10};
  std::uint64_t memory_bytes = UINT64_MAX;
  /// The default is HDU's framing, or SPOJ's if the solver passes a trial only in that one.
  std::optional<Judge> judge = std::nullopt;
  /// The default is kUsualPairs, or as many as the solver answers in about a minute.
  std::optional<std::uint64_t> pairs = std::nullopt;
  std::uint64_t seed = 0;
  /// Inputs to run in place of the hard mix, each in one run unless the framing is POJ's.
  std::vector<std::vector<Case>> files = {};
  /// Is called with the share of the work that is done, from 0 to 1.
  std::function<void(double)> on_progress = [](double) {};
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

/// The most time and memory that any run took.
struct Usage {
  Seconds slowest{};
  std::size_t pairs_in_slowest = 0;
  std::uint64_t peak_bytes = 0;
};

struct Tally {
  std::size_t tried = 0;
  std::size_t wrong = 0;
};

struct Diagnosis {
  /// A cause and its evidence, or empty if no cause passed its test.
  std::string cause;
  /// The rule that the cause names, if it names one.
  const LooserRule* rule = nullptr;
  /// Element k counts the answers at distance k, and the last element also counts all farther ones.
  /// Empty unless the failure is a single pair.
  std::vector<Tally> tallies;
};

struct StressReport {
  Judge judge = Judge::kHdu;
  /// Another framing that fits the solver, if it failed the trial in this one.
  std::optional<Judge> better_judge;
  std::uint64_t pairs_passed = 0;
  std::size_t files_passed = 0;
  /// Whether the minute ended before the pairs did.
  bool out_of_time = false;
  /// The solver's time for the pairs that it passed, with its start-ups.
  Seconds time{};
  Usage usage;
  std::optional<Failure> failure;
  Diagnosis diagnosis;
};

/// Runs the solver once on the given input.
using RunSolver = std::function<ProcessResult(const std::string& input)>;

StressReport stress(const Database& database, const RunSolver& solver, const StressPlan& plan);

}  // namespace solitaire
