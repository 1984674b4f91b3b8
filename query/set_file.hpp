#pragma once

#include <array>
#include <atomic>
#include <filesystem>
#include <mutex>
#include <optional>

#include "core/format/compression.hpp"
#include "core/format/key.hpp"
#include "core/format/key_set.hpp"
#include "core/format/manifest.hpp"
#include "core/format/records.hpp"
#include "core/game/ranking.hpp"
#include "core/system/cpu.hpp"
#include "query/stored_array.hpp"

namespace solitaire {

/// Names a stored set: the keys within `radius` moves of a class's representative.
struct SetName {
  ClassNumber number;
  int radius;

  [[nodiscard]] Table table() const { return sets_table(radius); }
};

/// A database file as keys, positions and sets. Safe to call from many threads at once. Throws
/// DamagedDatabase for whatever fails its checksum or its bounds.
class SetFile {
 public:
  explicit SetFile(const std::filesystem::path& file);

  [[nodiscard]] const DatabaseInfo& info() const { return manifest_.info; }
  [[nodiscard]] std::size_t class_numbers() const { return manifest_.class_numbers; }
  [[nodiscard]] TrieShape shape() const { return TrieShape(class_numbers()); }
  [[nodiscard]] const RecordReader& records() const { return records_; }

  /// Where a position's key lies, already on its way into the processor's cache. Throws
  /// InvalidArgument for a position of another game.
  [[nodiscard]] const std::uint8_t* find_key(Position position) const {
    if (!info().game.has(position)) info().game.require(position);
    const std::uint8_t* address = keys_.address(ranking_.rank(position));
    prefetch(address);
    return address;
  }

  [[nodiscard]] Key read_key(const std::uint8_t* address) const {
    const auto key = load<Key>(address);
    require_in_range(key);
    return key;
  }

  [[nodiscard]] Key key_of(Position position) const { return read_key(find_key(position)); }

  /// A key that came from the file must pass this before it is used to look anything up.
  void require_in_range(Key key) const {
    if (index_of(key.class_number()) >= class_numbers() ||
        index_of(key.orientation()) >= orientations_) {
      records_.fail("is damaged: its keys and sets contradict each other");
    }
  }

  /// The empty position for an unused number, which must be less than class_numbers().
  [[nodiscard]] Position representative(ClassNumber number) const;

  [[nodiscard]] Position position_of(Key key) const;

  /// Decodes a set. The bytes last until this thread's next call.
  [[nodiscard]] ByteSpan decode(SetName name) const;

 private:
  // A dictionary is digested when its radius is first needed.
  [[nodiscard]] const Decompressor& decompressor(std::size_t radius) const;

  RecordReader records_;
  Manifest manifest_;
  std::size_t orientations_;
  Ranking ranking_;
  StoredArray<Key> keys_;
  StoredArray<Position> representatives_;
  mutable std::mutex mutex_;
  mutable std::array<std::optional<Decompressor>, kMaxRadius + 1> decompressors_;
  mutable std::array<std::atomic<const Decompressor*>, kMaxRadius + 1> ready_{};
};

}  // namespace solitaire
