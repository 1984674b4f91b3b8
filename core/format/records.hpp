// The file as tables of numbered, checksummed records. docs/format.md is the specification.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "core/format/lmdb_reader.hpp"
#include "core/format/lmdb_writer.hpp"

namespace solitaire {

enum class Table : std::uint8_t {
  kLabel = 0,            ///< One LMDB value that is no block of records.
  kKeys = 1,             ///< A packed array by rank: each position's key.
  kRepresentatives = 2,  ///< A packed array by class number: its representative's rank, plus one.
  kSets = 3,             ///< By class number: the keys within the radius of its representative.
  kPatterns = 4,         ///< Frames of patterns.
  kStandardSets = 5,     ///< If the radius is larger: as kSets, for kStandardRadius.
  kManifest = 15,
};

inline constexpr std::size_t kTables = static_cast<std::size_t>(Table::kManifest) + 1;

/// Records share an LMDB value so that little of its last page is wasted.
inline constexpr std::size_t kRecordsPerBlock = 4096;

/// Arrays are cut into records so that a lookup need not checksum them whole.
inline constexpr std::size_t kElementsPerRecord = 512;

/// Throws IoError.
class RecordWriter {
 public:
  explicit RecordWriter(const std::filesystem::path& file);

  /// Adds a table's next record.
  void add(Table table, ByteSpan payload);

  /// Adds a whole table: an array of numbers of `width` bits.
  void add_array(Table table, std::size_t width, std::span<const std::uint32_t> array);

  /// Writes the last block of each table that has had records since the last call. Returns the
  /// digest of all the blocks so far.
  std::uint64_t end_tables();

  /// Returns once everything is on the disk, with the file's size.
  std::uint64_t sync() { return file_.sync(); }

 private:
  struct Block {
    std::size_t number = 0;
    std::vector<std::uint32_t> offsets{0};
    Bytes records;
  };

  void write_block(Table table);

  LmdbWriter file_;
  std::array<Block, kTables> blocks_;
  std::uint64_t digest_ = 0;
};

/// Safe to call from many threads at once. Throws DamagedDatabase.
class RecordReader {
 public:
  explicit RecordReader(const std::filesystem::path& file);

  [[nodiscard]] const LmdbReader& file() const { return file_; }

  /// The number of records in a table.
  [[nodiscard]] std::size_t count(Table table) const;

  /// Where a record lies in the map, unchecked.
  [[nodiscard]] ByteSpan locate(Table table, std::size_t number) const;

  /// The payload of such a record, or of a copy of it, once it has passed its checksum.
  [[nodiscard]] ByteSpan check(Table table, std::size_t number, ByteSpan record) const;

  [[nodiscard]] ByteSpan read(Table table, std::size_t number) const {
    return check(table, number, locate(table, number));
  }

  /// Checks every record, and that the blocks before the manifest have this digest.
  void check_all(std::uint64_t digest) const;

  /// Throws DamagedDatabase, naming the file and the record.
  [[noreturn]] void fail(Table table, std::size_t number, std::string_view fault) const;

 private:
  LmdbReader file_;
  std::array<std::vector<ByteSpan>, kTables> blocks_;
};

}  // namespace solitaire
