// Tries another solver on many pairs, and reports its first failure.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "stress/diagnosis.hpp"
#include "stress/tester.hpp"

namespace solitaire {

inline constexpr std::uint64_t kUsualPairs = 10'000;

struct StressPlan {
  Problem problem = {};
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

StressReport stress(const Database& database, const RunSolver& solver, const StressPlan& plan);

}  // namespace solitaire
