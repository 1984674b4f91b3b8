#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/system/mapped_file.hpp"
#include "solitaire/errors.hpp"

namespace solitaire {

/// The first value that is written starts with this, and is long enough to get pages of its own. So
/// a database can be recognised as ours whatever has happened to the rest of it.
inline constexpr std::string_view kLabelText = "solitaire-db database";
inline constexpr std::size_t kLabelBytes = 4000;
bool has_label(const std::filesystem::path& file);

/// Whether a regular file starts as those of LMDB 0.9 or 1.0 do.
bool is_lmdb_file(const std::filesystem::path& file);

/// Maps an LMDB 0.9 file with 64-bit keys, and lists its entries. Safe to call from many threads at
/// once.
///
/// LMDB trusts its pages and crashes on damaged ones, so they must be checked first. That walk
/// passes every entry, which leaves LMDB nothing to do.
class LmdbReader {
 public:
  using Cause = DamagedDatabase::Cause;

  struct Entry {
    std::uint64_t key;
    ByteSpan value;
  };

  /// Throws MissingDatabase, DamagedDatabase or IoError.
  explicit LmdbReader(const std::filesystem::path& file);

  /// Ascending by key.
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
