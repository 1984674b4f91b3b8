#pragma once

#include <cstddef>
#include <cstdint>

#include "core/format/key.hpp"
#include "core/format/records.hpp"
#include "solitaire/database.hpp"

namespace solitaire {

inline constexpr int kFormatVersion = 2;

/// The record that says what a file holds. It is written last.
struct Manifest {
  DatabaseInfo info;
  /// One more than the highest class number.
  std::uint32_t class_numbers = 0;

  [[nodiscard]] std::size_t bands() const { return divide_up(class_numbers, kKeysPerSector); }
  [[nodiscard]] std::size_t key_width() const { return width_of(bands() * kKeysPerBand - 1); }
  [[nodiscard]] std::size_t rank_width() const { return width_of(info.game.position_count()); }

  [[nodiscard]] Bytes encode() const;

  /// Reads the manifest of this format or of an older one, which has the same fields. Throws
  /// DamagedDatabase if it is missing, damaged or newer.
  static Manifest read(const RecordReader& records);
};

/// Whether a regular file is one of our databases, even a damaged one. Throws IoError.
bool is_our_database(const std::filesystem::path& file);

}  // namespace solitaire
