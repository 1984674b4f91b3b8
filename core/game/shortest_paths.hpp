// Best moves and path counts, from any source of distances.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "core/game/rules.hpp"
#include "solitaire/answers.hpp"

namespace solitaire {

/// Writes each pair's distance. It is asked about one end of an original pair, `to`, and positions
/// near that pair's shortest paths. It may write nothing for a position that is off those paths or
/// more than `max_moves` away.
using DistanceSource = std::function<void(std::span<const Pair> pairs,
                                          std::span<std::optional<int>> distances, int max_moves)>;

/// Both take the pairs' own `distances`, and answer nothing for a pair that has none.
void read_off(const Rules& rules, const DistanceSource& source, std::span<const Pair> pairs,
              std::span<const std::optional<int>> distances,
              std::span<std::optional<BestMoves>> answers);

/// Pairs with the same `to` share their work.
void read_off(const Rules& rules, const DistanceSource& source, std::span<const Pair> pairs,
              std::span<const std::optional<int>> distances,
              std::span<std::optional<PathCount>> answers);

}  // namespace solitaire
