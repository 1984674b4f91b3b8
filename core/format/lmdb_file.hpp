// One LMDB file with 64-bit keys, written once in key order and then only read.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#include "core/system/bits.hpp"

struct MDB_env;

namespace solitaire {

/// Whether a regular file starts as LMDB's files do.
bool is_lmdb_file(const std::filesystem::path& file);

struct CloseEnvironment {
  void operator()(MDB_env* environment) const;
};

/// Fills an empty file. Throws IoError.
class LmdbWriter {
 public:
  explicit LmdbWriter(const std::filesystem::path& file);

  /// Keys must ascend.
  void append(std::uint64_t key, ByteSpan value);

  /// Returns once everything is on the disk, with the file's size.
  std::uint64_t sync();

 private:
  void check(int result) const;

  std::filesystem::path file_;
  std::unique_ptr<MDB_env, CloseEnvironment> environment_;
};

/// Maps a file and lists its entries. LMDB is not consulted after that, so any number of threads
/// may read them.
class LmdbReader {
 public:
  struct Entry {
    std::uint64_t key;
    ByteSpan value;
  };

  /// Throws MissingDatabase, DamagedDatabase or IoError.
  explicit LmdbReader(std::filesystem::path file);

  /// Ascending by key.
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  [[nodiscard]] std::uint64_t file_bytes() const { return file_bytes_; }

  /// Throws DamagedDatabase with the file's name and the fault.
  [[noreturn]] void fail(std::string_view fault) const;

 private:
  void open();
  void list_entries();
  void check(int result) const;

  std::filesystem::path file_;
  std::unique_ptr<MDB_env, CloseEnvironment> environment_;
  std::uint64_t file_bytes_ = 0;
  std::vector<Entry> entries_;
};

}  // namespace solitaire
