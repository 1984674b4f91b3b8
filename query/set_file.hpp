#pragma once

#include <atomic>
#include <filesystem>
#include <span>

#include "core/format/key_set.hpp"
#include "core/format/manifest.hpp"
#include "core/game/ranking.hpp"
#include "query/stored_array.hpp"

namespace solitaire {

/// A class's set, seen from one position of that class.
struct OrientedSet {
  KeySet keys;
  Orientation orientation{};
};

/// A database file as keys, positions and sets. Safe to call from many threads at once. Throws
/// DamagedDatabase for whatever fails its checksum or its bounds, and InvalidArgument for a
/// position of another game.
class SetFile {
 public:
  explicit SetFile(const std::filesystem::path& file);

  [[nodiscard]] const DatabaseInfo& info() const { return manifest_.info; }
  [[nodiscard]] const Manifest& manifest() const { return manifest_; }
  [[nodiscard]] const RecordReader& records() const { return records_; }

  /// The keys of as many positions, with their cache misses overlapped.
  void find_keys(std::span<const Position> positions, std::span<Key> keys) const;

  [[nodiscard]] Key key_of(Position position) const {
    if (!info().game.has(position)) info().game.require(position);
    return in_range(Key::from_code(keys_[ranking_.rank(position)]));
  }

  /// The empty position for an unused number, which must be less than the manifest's count.
  [[nodiscard]] Position representative(ClassNumber number) const;
  [[nodiscard]] Position position_of(Key key) const;

  /// The sets of as many keys from find_keys(). They lie in the map or in `copies`.
  void find_sets(std::span<const Key> keys, std::span<OrientedSet> sets, Bytes& copies) const;

  [[nodiscard]] bool is_copying() const { return copies_left_ > 0; }

  /// Tells that so many sets are about to be asked for.
  void expect_sets(std::size_t count) const;

 private:
  [[nodiscard]] Key in_range(Key key) const {
    if (index_of(key.class_number()) >= manifest_.class_numbers ||
        index_of(key.orientation()) >= orientations_) {
      records_.file().fail("is damaged: its keys and sets contradict each other");
    }
    return key;
  }

  [[nodiscard]] bool copy_sets(std::span<const Key> keys, std::span<OrientedSet> sets,
                               Bytes& copies) const;
  [[nodiscard]] ByteSpan locate(Key key) const {
    return records_.locate(Table::kSets, index_of(key.class_number()));
  }
  [[nodiscard]] KeySet check_set(Key key, ByteSpan record) const;
  [[nodiscard]] std::atomic_ref<std::uint64_t> checked_place(Key key) const;

  RecordReader records_;
  Manifest manifest_;
  std::size_t orientations_;
  Ranking ranking_;
  StoredArray keys_;
  StoredArray representatives_;
  // By class number: 0, or once its set has been checked in the map, its offset and size.
  LazyMemory checked_places_;
  // The first sets are copied out of the file, until the map's page faults would have been cheaper.
  mutable std::atomic<std::ptrdiff_t> copies_left_;
};

}  // namespace solitaire
