#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/format/key.hpp"
#include "solitaire/game.hpp"

namespace solitaire {

/// Chooses each class's representative and number.
///
/// Any choice gives right answers, because the file records it. This choice makes patterns repeat.
/// The board is tiled with 2x2 blocks, and classes that have the same number of pieces in every
/// block share a cell, or several cells if they do not fit in one.
struct Classes {
  explicit Classes(const Game& game);

  std::uint32_t count = 0;
  /// The representative of each class number, or the empty position if the number is unused.
  std::vector<Position> representatives;
  /// One key for each position, indexed by the position's rank.
  std::vector<Key> keys;
};

}  // namespace solitaire
