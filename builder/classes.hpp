#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/format/key.hpp"
#include "solitaire/game.hpp"

namespace solitaire {

/// Chooses each class's representative and number.
///
/// Any choice gives right answers, since the file records it. This one makes patterns repeat: the
/// board is tiled with 2x2 blocks, and the classes with as many pieces in each block get a cell of
/// their own, or several if they are too many for one.
struct Classes {
  explicit Classes(const Game& game);

  std::uint32_t count = 0;
  /// By class number. An unused number has the empty position.
  std::vector<Position> representatives;
  /// By rank: one of the position's keys.
  std::vector<Key> keys;
};

}  // namespace solitaire
