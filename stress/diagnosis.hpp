// Makes a failure smaller, and looks for its cause.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "generate/looser_rules.hpp"
#include "stress/tester.hpp"

namespace solitaire {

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

/// Drops pairs from the failure's input for as long as the solver still fails in the same way.
void shrink(Tester& tester, Failure& failure);

/// Shrinks a wrong answer, and tests each possible cause by running the solver on more pairs. If
/// `may_replace` is set, a nearer pair that also fails may take the place of the failing one.
Diagnosis diagnose(Tester& tester, Failure& failure, bool may_replace, std::uint64_t seed);

}  // namespace solitaire
