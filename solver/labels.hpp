// Uses for the labels that a search leaves. `label_of` gives a position's label, or nothing.
#pragma once

#include <algorithm>
#include <climits>
#include <optional>

#include "core/game/shortest_paths.hpp"

namespace solitaire {

/// The path that always moves to the neighbour with the least label: of several, the first in
/// Rules' order. The labels must lead down to the pair's target.
template <typename LabelOf>
Path descend(const Rules& rules, Pair pair, LabelOf label_of) {
  Path path;
  for (Position at = pair.from; at != pair.to; at = path.back().apply(at)) {
    Position best;
    int least = INT_MAX;
    rules.for_each_neighbour(at, [&](Position next) {
      const int label = label_of(next).value_or(INT_MAX);
      best = label < least ? next : best;
      least = std::min(label, least);
    });
    path.push_back(Move::between(at, best));
  }
  return path;
}

/// For labels that are distances to the one target of every pair.
template <typename LabelOf>
DistanceSource source_of(LabelOf label_of) {
  return [=](auto pairs, auto distances, int /*max_moves*/) {
    std::ranges::transform(pairs, distances.begin(), label_of, &Pair::from);
  };
}

}  // namespace solitaire
