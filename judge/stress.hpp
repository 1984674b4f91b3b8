// Tries another solver on hard cases, and shrinks an input on which it fails.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "judge/framing.hpp"
#include "judge/process.hpp"
#include "solitaire/database.hpp"
#include "verify/cases.hpp"

namespace solitaire {

struct Failure {
  enum class Kind {
    kTimeOut,
    kFlood,
    kCrash,
    kMalformedLine,
    kMissingLines,
    kExtraLines,
    kWrongAnswer,
  };

  Kind kind;
  std::vector<Case> input;
  ProcessResult run;
  /// The lines of output that are not blank, without the spaces around them.
  std::vector<std::string> lines;
  /// Which of them is malformed or wrong.
  std::size_t line = 0;
};

struct StressOptions {
  static constexpr std::uint64_t kDefaultPairs = 10'000;

  Judge judge = Judge::kHdu;
  int moves = kStandardMoves;
  std::uint64_t pairs = kDefaultPairs;
  std::uint64_t seed = 0;
  /// Gets the share done.
  std::function<void(double)> on_progress = [](double) {};
};

struct StressReport {
  std::uint64_t pairs_passed = 0;
  /// What the solver took for them, its start-ups included.
  Seconds time{};
  std::optional<Failure> failure;
};

/// Runs the solver once on the given input.
using RunSolver = std::function<ProcessResult(const std::string& input)>;

/// More output than this from one run is a flood.
inline constexpr std::size_t kMaxSolverOutput = std::size_t{1} << 20;

StressReport stress(const Database& database, const RunSolver& solver,
                    const StressOptions& options);

}  // namespace solitaire
