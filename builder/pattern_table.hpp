#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/format/pattern.hpp"

namespace solitaire {

/// A hash table that numbers patterns in the order in which they are added. Number 0 is empty.
class PatternTable {
 public:
  PatternTable() { clear(); }

  /// The patterns, indexed by their numbers.
  [[nodiscard]] std::span<const Pattern> patterns() const { return patterns_; }
  [[nodiscard]] std::size_t size() const { return patterns_.size(); }

  /// Returns the pattern's number, or nothing if the table does not have it.
  [[nodiscard]] std::optional<PatternNumber> find(const Pattern& pattern) const {
    const PatternNumber number = slots_[slot_of(pattern)];
    return number == kFree ? std::nullopt : std::optional(number);
  }

  /// Adds the pattern if it is new, and returns its number.
  PatternNumber add(const Pattern& pattern) {
    const std::size_t slot = slot_of(pattern);
    return slots_[slot] != kFree ? slots_[slot] : add_new(pattern, slot);
  }

  /// Leaves only the empty pattern.
  void clear() {
    patterns_.clear();
    std::ranges::fill(slots_, kFree);
    add({});
  }

 private:
  static constexpr PatternNumber kFree = UINT32_MAX;

  // Returns the slot that holds the pattern, or else the free slot where it belongs.
  [[nodiscard]] std::size_t slot_of(const Pattern& pattern) const {
    constexpr std::uint64_t kOdd = 0x9E3779B97F4A7C15;
    std::uint64_t hash = pattern.inner;
    for (const std::uint64_t word : pattern.keys) hash = (std::rotl(hash, 29) ^ word) * kOdd;
    for (std::size_t slot = (hash ^ hash >> 32) * kOdd >> 32;; ++slot) {
      slot &= slots_.size() - 1;
      if (slots_[slot] == kFree || same(patterns_[slots_[slot]], pattern)) return slot;
    }
  }

  // This is faster than ==, which calls memcmp.
  static bool same(const Pattern& first, const Pattern& second) {
    std::uint64_t differing = first.inner ^ second.inner;
    for (std::size_t part = 0; part < first.keys.size(); ++part) {
      differing |= first.keys[part] ^ second.keys[part];
    }
    return differing == 0;
  }

  [[gnu::noinline]] PatternNumber add_new(const Pattern& pattern, std::size_t slot) {
    const auto number = static_cast<PatternNumber>(size());
    patterns_.push_back(pattern);
    slots_[slot] = number;
    // The table stays three quarters empty, so that a look-up seldom compares two patterns.
    if (size() * 4 > slots_.size()) {
      slots_.assign(slots_.size() * 2, kFree);
      for (PatternNumber each = 0; each <= number; ++each) slots_[slot_of(patterns_[each])] = each;
    }
    return number;
  }

  std::vector<Pattern> patterns_;
  std::vector<PatternNumber> slots_ = std::vector<PatternNumber>(1024);
};

}  // namespace solitaire
