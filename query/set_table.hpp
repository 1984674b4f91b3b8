#pragma once

#include <atomic>
#include <span>
#include <utility>

#include "core/format/key_set.hpp"
#include "core/format/manifest.hpp"

namespace solitaire {

/// A class's set, seen from one position of that class.
struct OrientedSet {
  KeySet keys;
  Orientation orientation{};
};

/// The sets of one radius, each checked before its first use. Safe to call from many threads at
/// once. Throws DamagedDatabase.
class SetTable {
 public:
  SetTable(const RecordReader& records, const Manifest& manifest, Table table, int radius);

  [[nodiscard]] int radius() const { return radius_; }

  /// One set, straight from the map.
  [[nodiscard]] KeySet read(ClassNumber number) const { return check(number, locate(number)); }

  /// The set of each of the keys, which must be in range. They lie in the map or in `copies`.
  void find(std::span<const Key> keys, std::span<OrientedSet> sets, Bytes& copies) const;

  /// The first sets are copied out of the file, which avoids page faults. Once so many have been
  /// asked for that the faults would have cost less, they are read from the map.
  [[nodiscard]] bool is_copying() const { return copies_left_ > 0; }

  /// Stops the copying at once if `count` more sets would stop it anyway.
  void expect(std::size_t count) const {
    if (is_copying() && std::cmp_less(copies_left_.load(), count)) copies_left_ = 0;
  }

 private:
  bool copy(std::span<const Key> keys, std::span<OrientedSet> sets, Bytes& copies) const;
  [[nodiscard]] ByteSpan locate(ClassNumber number) const;
  [[nodiscard]] KeySet check(ClassNumber number, ByteSpan record) const;
  [[nodiscard]] std::atomic_ref<std::uint64_t> checked_place(Key key) const;

  const RecordReader& records_;
  Table table_;
  int radius_;
  std::size_t bands_;
  // By class number: 0, or once its set has been checked in the map, its offset and size.
  LazyMemory checked_places_;
  mutable std::atomic<std::ptrdiff_t> copies_left_;
};

}  // namespace solitaire
