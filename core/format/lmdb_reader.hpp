// Reads an LMDB file without liblmdb.
//
// liblmdb trusts the pages of its file, and crashes on some damaged files. To report damage as an
// error, every page number, offset and size must be checked before it is followed. That check
// visits every entry anyway, so it lists the entries too, and liblmdb is only needed for writing.
// tests/core/format/format_test.cpp shows that liblmdb's own cursor lists the same entries.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/system/mapped_file.hpp"
#include "solitaire/errors.hpp"

namespace solitaire {

/// Throws MissingDatabase, IoError, or DamagedDatabase if the file is a folder or a device.
MappedFile map_file(const std::string& name);

/// Finds values on the first few pages without using the file's header or tree, which may be lost.
/// Each span starts at a value and runs to the end of the file.
std::vector<ByteSpan> find_early_values(const MappedFile& file);

/// Whether a regular file starts with the header of LMDB 0.9 or 1.0.
bool is_lmdb_file(const std::filesystem::path& file);

/// Lists the entries of an LMDB 0.9 file with 64-bit keys. Safe to call from many threads at once.
class LmdbReader {
 public:
  using Cause = DamagedDatabase::Cause;

  struct Entry {
    std::uint64_t key;
    ByteSpan value;
  };

  /// Throws MissingDatabase, DamagedDatabase or IoError.
  explicit LmdbReader(const std::filesystem::path& file);

  /// The entries, in ascending order of their keys.
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  [[nodiscard]] const MappedFile& map() const { return map_; }

  /// Throws DamagedDatabase if the file has been written to since it was opened.
  void require_unchanged() const;

  /// Throws DamagedDatabase with the file's name and the fault.
  [[noreturn]] void fail(std::string_view fault, Cause cause = Cause::kDamage) const;

 private:
  [[nodiscard]] ByteSpan slice(ByteSpan whole, std::uint64_t offset, std::uint64_t size) const;
  [[nodiscard]] ByteSpan from_page(std::uint64_t page) const;
  void list_entries(std::uint64_t page, int depth);

  std::string name_;
  MappedFile map_;
  std::size_t page_bytes_ = 0;
  std::vector<Entry> entries_;
};

}  // namespace solitaire
