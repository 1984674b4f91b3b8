// The decoded form of a key set: a node for each root, a node for each branch, then the runs of
// leaves as they were packed. Leaves stay packed because few are ever looked at.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/format/key.hpp"
#include "core/format/trie.hpp"
#include "core/system/bits.hpp"

namespace solitaire {

/// The number of set bits in `count` bytes. Reads up to 16 bytes past them.
inline std::size_t count_mask_bits(const std::uint8_t* masks, std::size_t count) {
  // Most runs are shorter than 16, so a window slid over these spares them an unpredictable loop.
  static constexpr std::array<std::uint64_t, 4> kOnesThenZeros{UINT64_MAX, UINT64_MAX, 0, 0};
  std::size_t bits = 0;
  for (; count > 16; count -= 8, masks += 8) bits += count_bits(load<std::uint64_t>(masks));
  const auto* window = reinterpret_cast<const std::uint8_t*>(kOnesThenZeros.data()) + 16 - count;
  return bits + count_bits(load<std::uint64_t>(masks) & load<std::uint64_t>(window)) +
         count_bits(load<std::uint64_t>(masks + 8) & load<std::uint64_t>(window + 8));
}

/// The stored children of one word of the trie: one for each set bit, `Stride` bytes apart.
template <std::size_t Stride>
struct Children {
  std::uint64_t present = 0;
  const std::uint8_t* first = nullptr;

  /// The child at a place that has one.
  [[nodiscard]] const std::uint8_t* at(std::size_t place) const {
    return first + count_bits_below(present, place) * Stride;
  }
};

/// A node is a word, then the 32-bit distance from the node to its first child.
inline constexpr std::size_t kNodeBytes = sizeof(std::uint64_t) + sizeof(std::uint32_t);

using BranchNodes = Children<kNodeBytes>;
using LeafMasks = Children<1>;
using LeafBytes = Children<1>;

template <typename Result>
Result read_node(const std::uint8_t* node) {
  return {load<std::uint64_t>(node), node + load<std::uint32_t>(node + sizeof(std::uint64_t))};
}

/// The bytes of the leaf at a place that has one.
inline LeafBytes read_leaf(LeafMasks masks, std::size_t place) {
  const std::size_t before = count_bits_below(masks.present, place);
  return {masks.first[before],
          masks.first + count_bits(masks.present) + count_mask_bits(masks.first, before)};
}

/// A view of a decoded set.
class KeySet {
 public:
  /// Readable bytes that must follow a packed set.
  static constexpr std::size_t kSlack = 16;

  /// Decodes a packed set into the front of `buffer`, which grows as needed. The result may be
  /// copied anywhere. It is empty if `packed` is not exactly one set of this shape.
  static ByteSpan unpack(TrieShape shape, ByteSpan packed, Bytes& buffer);

  KeySet() = default;
  explicit KeySet(const std::uint8_t* start) : start_(start) {}

  [[nodiscard]] const std::uint8_t* start() const { return start_; }

  [[nodiscard]] BranchNodes root(std::size_t index) const {
    return read_node<BranchNodes>(start_ + index * kNodeBytes);
  }

  /// Calls `visit` with every key, by orientation and then by class number.
  template <typename Visit>
  void for_each(TrieShape shape, Visit visit) const {
    for (std::size_t index = 0; index < shape.roots(); ++index) {
      const BranchNodes branches = root(index);
      for (const auto place : SetBits(branches.present)) {
        for_each_in(read_node<LeafMasks>(branches.at(place)),
                    shape.first_key(index).plus(place * kBranchSpan), visit);
      }
    }
  }

 private:
  template <typename Visit>
  static void for_each_in(LeafMasks masks, Key least, Visit& visit) {
    const std::uint8_t* byte = masks.first + count_bits(masks.present);
    for (const auto leaf : SetBits(masks.present)) {
      std::uint64_t word = 0;
      for (const auto place : SetBits(*masks.first++)) word |= std::uint64_t{*byte++} << place * 8;
      for (const auto bit : SetBits(word)) visit(least.plus(leaf * kLeafSpan + bit));
    }
  }

  const std::uint8_t* start_ = nullptr;
};

}  // namespace solitaire
