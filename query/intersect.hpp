#pragma once

#include <span>

#include "core/format/key.hpp"
#include "core/format/key_set.hpp"
#include "core/format/trie.hpp"

namespace solitaire {

/// A representative's set, seen from another position of its class.
struct TurnedSet {
  KeySet keys;
  Orientation orientation{};
};

struct SetPair {
  TurnedSet first;
  TurnedSet second;
};

/// For each pair, a key that both sets hold, or Key::none().
///
/// The pairs go down their tries together, a level at a time, so that their cache misses overlap.
/// A few hundred at once is best.
void intersect(TrieShape shape, std::span<const SetPair> pairs, std::span<Key> common);

}  // namespace solitaire
