// Finds the change of rules under which a solver's wrong answers would be right.
#pragma once

#include <optional>
#include <span>

#include "generate/cases.hpp"
#include "generate/looser_rules.hpp"
#include "stress/answer.hpp"

namespace solitaire {

/// What a solver said of one pair.
struct Observation {
  Case asked;
  /// The true distance; any larger number if that is more than two moves past the limit.
  int distance;
  /// Nothing if the answer was right.
  std::optional<Answer> wrong;
};

struct ShortCut {
  const LooserRule* rule;
  /// For the first observation. At least one move is illegal.
  Path path;
};

/// The rule that best predicts where the solver claims too few moves, if one predicts that well and
/// explains the first observation, which must be wrong.
std::optional<ShortCut> find_short_cut(const Game& game, int moves, Detail detail,
                                       std::span<const Observation> observations);

/// A limit other than `moves` that predicts exactly which answers are wrong.
std::optional<int> find_other_limit(int moves, std::span<const Observation> observations);

}  // namespace solitaire
