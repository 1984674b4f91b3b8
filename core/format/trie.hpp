// The shape that the packed and the decoded form of a key set share.
//
// A set is one bitmap of class numbers for each orientation, called a sector. A sector is a trie of
// 64-bit words with three levels, in which only the roots are kept when they are zero:
//
//   root     a bit for each branch
//   branch   a bit for each leaf
//   leaf     a bit for each class number
//
// Words are stored in runs. A run of n words is n mask bytes, each telling which bytes of its word
// are not zero, and then those bytes.
#pragma once

#include <cstddef>

#include "core/format/key.hpp"
#include "core/system/bits.hpp"

namespace solitaire {

inline constexpr std::size_t kFanOut = 64;
inline constexpr std::size_t kLeafSpan = kFanOut;
inline constexpr std::size_t kBranchSpan = kFanOut * kLeafSpan;
inline constexpr std::size_t kRootSpan = kFanOut * kBranchSpan;

/// The size of the tries in one database.
class TrieShape {
 public:
  constexpr explicit TrieShape(std::size_t class_numbers)
      : roots_a_sector_(divide_up(class_numbers, kRootSpan)) {}

  [[nodiscard]] constexpr std::size_t roots_a_sector() const { return roots_a_sector_; }
  [[nodiscard]] constexpr std::size_t roots() const { return roots_a_sector_ * kOrientations; }

  /// The most bytes that a packed set can take.
  [[nodiscard]] constexpr std::size_t max_packed_bytes() const {
    return roots() * (1 + kFanOut + kFanOut * kFanOut) * (1 + sizeof(std::uint64_t));
  }

  /// The least key under a root.
  [[nodiscard]] constexpr Key first_key(std::size_t root) const {
    return {static_cast<Orientation>(root / roots_a_sector_),
            static_cast<ClassNumber>(root % roots_a_sector_ * kRootSpan)};
  }

 private:
  std::size_t roots_a_sector_;
};

}  // namespace solitaire
