// The file as tables of numbered, checksummed records. docs/format.md is the specification.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "core/format/lmdb_file.hpp"
#include "core/system/bits.hpp"
#include "solitaire/game.hpp"

namespace solitaire {

enum class Table : std::uint8_t {
  kDictionaries = 0,     ///< By radius: the zstd dictionary of that radius's sets.
  kKeys = 1,             ///< An array by rank: each position's key.
  kRepresentatives = 2,  ///< An array by class number: its representative.
  kFirstSets = 3,        ///< See sets_table().
  kManifest = 15,
};

/// By class number: the keys within `radius` moves of the class's representative.
constexpr Table sets_table(int radius) {
  return static_cast<Table>(static_cast<int>(Table::kFirstSets) + radius);
}

/// Records share an LMDB value so that little of its last page is wasted.
inline constexpr std::size_t kRecordsPerBlock = 512;

/// Arrays are cut into records so that a lookup need not checksum them whole.
inline constexpr std::size_t kElementsPerRecord = 1024;

/// What a record takes beside its payload.
inline constexpr std::size_t kRecordOverhead = sizeof(std::uint32_t) + sizeof(std::uint64_t);

/// Consecutive records on their way into one LMDB value.
class Block {
 public:
  /// `first` is a multiple of kRecordsPerBlock.
  Block(Table table, std::size_t first, std::size_t count);

  void add(ByteSpan payload);

 private:
  friend class RecordWriter;

  Table table_;
  std::size_t first_;
  std::size_t added_ = 0;
  Bytes value_;
};

/// Writes blocks in the order of their tables and records. Throws IoError.
class RecordWriter {
 public:
  explicit RecordWriter(const std::filesystem::path& file) : file_(file) {}

  void write(const Block& block);

  /// Writes a whole table.
  void write(Table table, std::span<const ByteSpan> payloads);

  /// Covers every block written so far.
  [[nodiscard]] std::uint64_t digest() const { return digest_; }

  /// Returns once everything is on the disk, with the file's size.
  std::uint64_t sync() { return file_.sync(); }

 private:
  LmdbWriter file_;
  std::uint64_t digest_ = 0;
};

/// Safe to call from many threads at once. Throws DamagedDatabase.
class RecordReader {
 public:
  explicit RecordReader(const std::filesystem::path& file);

  /// The number of records in a table.
  [[nodiscard]] std::size_t count(Table table) const;

  /// A record's payload, once it has passed its checksum.
  [[nodiscard]] ByteSpan read(Table table, std::size_t number) const;

  /// Start to fetch, into the processor's cache, where a record lies and then the record itself.
  void prefetch_offset(Table table, std::size_t number) const;
  void prefetch(Table table, std::size_t number) const;

  /// Checks every record, and that the blocks before the manifest have this digest.
  void check_all(std::uint64_t digest) const;

  [[nodiscard]] std::uint64_t file_bytes() const { return file_.file_bytes(); }

  /// Throws DamagedDatabase, naming the file and the record.
  [[noreturn]] void fail(Table table, std::size_t number, std::string_view fault) const;
  [[noreturn]] void fail(std::string_view fault) const { file_.fail(fault); }

 private:
  [[nodiscard]] ByteSpan locate(Table table, std::size_t number) const;

  LmdbReader file_;
  std::array<std::vector<ByteSpan>, static_cast<std::size_t>(Table::kManifest) + 1> blocks_;
};

}  // namespace solitaire
