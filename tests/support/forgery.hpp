#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <map>
#include <string>

#include "builder/enumerator.hpp"
#include "core/format/records.hpp"

namespace solitaire::test {

/// The page sizes that LMDB uses on machines with pages of 4, 16 and 64 KiB.
inline constexpr std::array<std::size_t, 3> kPageSizes{4096, 16384, 32768};

using LmdbEntries = std::map<std::uint64_t, std::string>;

/// Lists a file's entries with liblmdb's own cursor.
LmdbEntries list_with_liblmdb(const std::filesystem::path& file);

/// Adds an entry with liblmdb, and creates the file if it is missing.
void put_with_liblmdb(const std::filesystem::path& file, std::uint64_t key, std::string value);

/// Writes an LMDB file without entries. Whoever fills it uses this page size, on any machine.
void write_empty_lmdb(const std::filesystem::path& file, std::size_t page_bytes);

/// Replaces a file with the copy that `mdb_copy -c` would make.
void compact(const std::filesystem::path& file);

/// A plain model of a set. It maps each key's code to the key's distance from the centre.
using Depths = std::map<std::uint32_t, int>;

/// Adds the set to the group, with new patterns at the end of the group's.
void add_set(SetGroup& group, const Depths& depths, int radius);

/// Replaces one record, and makes the checksums and the digest agree with it.
void forge_record(const std::filesystem::path& file, Table table, std::size_t number,
                  const std::function<void(Bytes&)>& change);

/// Replaces the set of `position` likewise. `change` sees the keys in that position's orientation.
void forge_set(const std::filesystem::path& file, Position position,
               const std::function<void(Depths&)>& change);

}  // namespace solitaire::test
