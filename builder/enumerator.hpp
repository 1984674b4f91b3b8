#pragma once

#include <cstddef>
#include <vector>

#include "builder/key_graph.hpp"
#include "core/format/key_bitmap.hpp"
#include "core/system/bits.hpp"

namespace solitaire {

/// Finds the keys near a representative by breadth-first search. For one thread at a time.
class Enumerator {
 public:
  struct Set {
    ByteSpan packed;
    /// A position with several keys counts once.
    std::size_t positions;
  };

  explicit Enumerator(const KeyGraph& graph)
      : graph_(graph), bitmap_(TrieShape(graph.class_numbers())) {}

  /// The set lasts until the next call.
  Set within(ClassNumber number, int radius);

 private:
  void grow(std::size_t frontier_begin);

  const KeyGraph& graph_;
  KeyBitmap bitmap_;
  std::vector<Key> queue_;
  std::size_t found_ = 0;
};

}  // namespace solitaire
