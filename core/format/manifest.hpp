#pragma once

#include <cstdint>

#include "core/format/records.hpp"
#include "core/system/bits.hpp"
#include "solitaire/database.hpp"

namespace solitaire {

inline constexpr int kFormatVersion = 1;

/// The record that says what a file holds. It is written last.
struct Manifest {
  DatabaseInfo info;
  /// One more than the highest class number.
  std::uint32_t class_numbers = 0;

  [[nodiscard]] Bytes encode() const;

  /// Throws DamagedDatabase unless the file has a sound manifest of this format version.
  static Manifest read(const RecordReader& records);
};

}  // namespace solitaire
