#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/format/key.hpp"
#include "core/format/trie.hpp"
#include "core/system/bits.hpp"

namespace solitaire {

/// A key set under construction. Made to be reused: emptying it costs only as much as filling it.
class KeyBitmap {
 public:
  explicit KeyBitmap(TrieShape shape);

  /// Adds the keys that `for_each` passes to its argument, which returns whether a key is new.
  template <typename ForEach>
  void insert(ForEach for_each) {
    std::uint64_t* const leaves = leaves_.data();
    std::uint32_t* used = used_leaves_.data() + used_count_;
    const std::size_t leaves_a_sector = leaves_.size() / kOrientations;
    for_each([&](Key key) {
      const std::size_t number = index_of(key.class_number());
      const std::size_t leaf = index_of(key.orientation()) * leaves_a_sector + number / kLeafSpan;
      const std::uint64_t before = leaves[leaf];
      leaves[leaf] = before | bit_at(number % kLeafSpan);
      *used = static_cast<std::uint32_t>(leaf);
      used += before == 0;
      return (before & bit_at(number % kLeafSpan)) == 0;
    });
    used_count_ = static_cast<std::size_t>(used - used_leaves_.data());
  }

  /// Empties the set into its packed form: a run of the roots, a run of the branches, then a run of
  /// leaves for each branch. The result lasts until the next call.
  ByteSpan pack();

 private:
  std::vector<std::uint64_t> roots_;
  std::vector<std::uint64_t> branches_;
  std::vector<std::uint64_t> leaves_;
  std::vector<std::uint32_t> used_leaves_;
  std::size_t used_count_ = 0;
  std::vector<std::uint32_t> used_branches_;
  Bytes packed_;
};

}  // namespace solitaire
