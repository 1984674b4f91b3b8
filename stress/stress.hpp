// Tries another solver, and shrinks an input on which it fails.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "stress/tester.hpp"

namespace solitaire {

struct StressOptions {
  Problem problem = {};
  /// If there is none, the solver's own is found by trial.
  std::optional<Judge> judge = std::nullopt;
  /// If there is none, 10,000 or as many as the solver answers in about a minute.
  std::optional<std::uint64_t> pairs = std::nullopt;
  std::uint64_t seed = 0;
  /// Inputs to run in place of the hard mix, each in one run unless the framing is POJ's.
  std::vector<std::vector<Case>> files = {};
  /// Gets the share done.
  std::function<void(double)> on_progress = [](double) {};
};

struct StressReport {
  Judge judge = Judge::kHdu;
  /// Whether no framing was given and none fitted.
  bool judge_is_default = false;
  /// After a failure in the given framing: another that suits the solver better.
  std::optional<Judge> better_judge;
  std::uint64_t pairs_passed = 0;
  std::size_t files_passed = 0;
  /// Whether the minute ended before the pairs did.
  bool out_of_time = false;
  /// What the solver took for the pairs passed, its start-ups included.
  Seconds time{};
  Usage usage;
  std::optional<Failure> failure;
};

StressReport stress(const Database& database, const RunSolver& solver,
                    const StressOptions& options);

}  // namespace solitaire
