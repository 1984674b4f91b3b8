#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "core/game/ranking.hpp"
#include "query/set_table.hpp"
#include "query/stored_array.hpp"

namespace solitaire {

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

  /// The smallest sets with at least this radius, which is at most the database's.
  [[nodiscard]] const SetTable& sets(int radius) const {
    return standard_sets_ && radius <= kStandardRadius ? *standard_sets_ : sets_;
  }

  /// The sets of the targets that answer fastest for a limit of `moves`.
  [[nodiscard]] const SetTable& target_sets(int moves) const {
    return sets(moves <= info().radius ? moves : (moves + 1) / 2);
  }

 private:
  [[nodiscard]] Key in_range(Key key) const {
    if (index_of(key.class_number()) >= manifest_.class_numbers ||
        index_of(key.orientation()) >= orientations_) {
      records_.file().fail("is damaged: its keys and sets contradict each other");
    }
    return key;
  }

  RecordReader records_;
  Manifest manifest_;
  std::size_t orientations_;
  Ranking ranking_;
  StoredArray keys_;
  StoredArray representatives_;
  SetTable sets_;
  std::optional<SetTable> standard_sets_;
};

}  // namespace solitaire
