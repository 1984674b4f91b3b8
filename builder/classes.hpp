#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/format/key.hpp"
#include "solitaire/game.hpp"

namespace solitaire {

/// Chooses each class's representative and number.
///
/// Any choice gives right answers, since the file records it. This one gives small sets that part
/// early: the board is tiled with 2x2 blocks, positions with as many pieces in each block make a
/// cell, and a cell's classes get consecutive numbers that start on a word of the trie.
struct Classes {
  explicit Classes(const Game& game);

  std::uint32_t count = 0;
  /// By class number. An unused number has the empty position.
  std::vector<Position> representatives;
  /// By rank: the key with the least orientation.
  std::vector<Key> keys;
};

}  // namespace solitaire
