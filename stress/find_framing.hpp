#pragma once

#include <optional>

#include "stress/tester.hpp"

namespace solitaire {

struct Framing {
  Judge judge = Judge::kHdu;
  /// Whether the solver gave a line per pair, right or wrong. If not, `judge` is only a default.
  bool fits = false;
  /// Of the trial in this framing.
  std::optional<Failure> failure = std::nullopt;
  /// Of the trials in all framings.
  Seconds spent{};
};

/// Tries two easy pairs in each framing until the solver passes, and returns the one in which it
/// did best. `preferred` goes first and wins a tie.
Framing find_framing(const Database& database, const RunSolver& solver, const Problem& problem,
                     Judge preferred);

}  // namespace solitaire
