// The file as tables of numbered, checksummed records. docs/format.md is the specification.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#include "core/format/lmdb_reader.hpp"

struct MDB_env;

namespace solitaire {

enum class Table : std::uint8_t {
  kLabel = 0,            ///< A single LMDB value that marks the file as ours. It has no records.
  kKeys = 1,             ///< Each position's key, in a packed array indexed by rank.
  kRepresentatives = 2,  ///< The rank of each class's representative, plus one, in a packed array.
  kSets = 3,             ///< For each class, the keys within the radius of its representative.
  kPatterns = 4,         ///< Frames of patterns.
  kStandardSets = 5,     ///< The sets for kStandardRadius, if the database's radius is larger.
  kManifest = 15,
};

inline constexpr std::size_t kTables = static_cast<std::size_t>(Table::kManifest) + 1;

/// A block is one LMDB value. It holds many records, because LMDB rounds a value up to whole pages.
inline constexpr std::size_t kRecordsPerBlock = 4096;

/// An array is cut into records, so that a look-up computes the checksum of only a small part.
inline constexpr std::size_t kElementsPerRecord = 512;

/// Whether the file starts with our label or with a record that passes its checksum. This tells our
/// databases from other files even if they are cut short or their header is damaged.
bool starts_like_ours(const MappedFile& file);

/// Fills an empty file with records. Throws IoError.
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

  /// Waits until everything is on the disk.
  void sync();

 private:
  struct Block {
    std::size_t number = 0;
    std::vector<std::uint32_t> offsets{0};
    Bytes records;
  };

  void write_block(Table table);
  void put(std::uint64_t key, ByteSpan value);
  void check(int result) const;

  std::filesystem::path file_;
  std::shared_ptr<MDB_env> environment_;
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

  /// Finds a record in the mapped file, without testing its checksum.
  [[nodiscard]] ByteSpan locate(Table table, std::size_t number) const;

  /// Tests the checksum of a record that locate() found, or of a copy, and returns its payload.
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
