#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include "core/system/bits.hpp"

struct MDB_env;

namespace solitaire {

/// Fills an empty file with LMDB entries whose keys are 64 bits. Throws IoError.
class LmdbWriter {
 public:
  explicit LmdbWriter(const std::filesystem::path& file);

  void put(std::uint64_t key, ByteSpan value);

  /// Returns once everything is on the disk, with the file's size.
  std::uint64_t sync();

 private:
  [[nodiscard]] std::uint64_t file_bytes() const;
  void check(int result) const;

  std::string name_;
  std::shared_ptr<MDB_env> environment_;
};

}  // namespace solitaire
