// What lies behind a wrong answer.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "stress/explanation.hpp"
#include "stress/tester.hpp"

namespace solitaire {

struct Tally {
  std::size_t tried = 0;
  std::size_t wrong = 0;
};

struct Diagnosis {
  /// For each distance up to two past the limit, and last for all farther pairs.
  std::vector<Tally> tallies;
  /// Whether the failing pair passes once its pieces are listed in reading order.
  bool depends_on_order = false;
  std::optional<int> other_limit;
  std::optional<ShortCut> short_cut;
};

/// Whether diagnose() may put an easier pair in the place of the failing one.
enum class FailingPair { kSimplify, kKeep };

/// Tries pairs at every distance, within about 20 seconds of the solver's time. `failure` must be a
/// wrong answer to a single pair.
Diagnosis diagnose(Tester& tester, Failure& failure, FailingPair choice, std::uint64_t seed);

}  // namespace solitaire
