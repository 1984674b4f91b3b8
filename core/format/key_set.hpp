// A set as the file holds it: a bitmap of its cells, and each cell's pattern number.
//
//   roots     a u64 per band, with a bit for each word of the bitmap that is not zero
//   entries   one per such word: which of its bytes are not zero, a width, and an offset
//   bodies    at each offset: those bytes, then a number of that width per cell
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/format/key.hpp"
#include "core/format/pattern.hpp"
#include "core/system/cpu.hpp"

namespace solitaire {

/// A set's cells, ascending. A cell's number is the code of its first key divided by kKeysPerCell.
struct CellList {
  std::vector<std::uint32_t> cells;
  std::vector<PatternNumber> patterns;
};

Bytes encode_set(std::size_t bands, const CellList& set);

/// A view of an encoded set. Whatever the bytes are, and even if they change, it reads no more than
/// slack() bytes past them.
class KeySet {
 public:
  static constexpr std::size_t kWidthShift = 8;
  static constexpr std::size_t kOffsetShift = 13;
  static constexpr std::size_t kMaxBytes = (1UZ << (32 - kOffsetShift)) - 1;

  /// The size of an entry in a set of `bytes` bytes. It has just enough room for any offset.
  static constexpr std::size_t entry_bytes(std::size_t bytes) {
    return bytes < bit_at(24 - kOffsetShift) ? 3 : 4;
  }

  /// How far past a set of `bytes` bytes a view may read.
  static constexpr std::size_t slack(std::size_t bytes, std::size_t bands) {
    return bytes + bands * (8 + kWordsPerBand * 4) + 512;
  }

  /// One word of the bitmap, with its cells' patterns.
  struct Word {
    std::uint64_t cells;
    const std::uint8_t* numbers;
    std::size_t width;

    /// The result means nothing unless the cell is in the set.
    [[nodiscard]] std::size_t pattern(std::size_t cell) const {
      return load_packed(numbers, width, count_bits_below(cells, cell));
    }
  };

  KeySet() = default;
  KeySet(ByteSpan bytes, std::size_t bands)
      : start_(bytes.data()),
        size_(static_cast<std::uint32_t>(bytes.size())),
        bands_(static_cast<std::uint8_t>(bands)),
        entry_bytes_(static_cast<std::uint8_t>(entry_bytes(size_))),
        offset_width_(static_cast<std::uint8_t>(width_of(size_))) {}

  [[nodiscard]] ByteSpan bytes() const { return {start_, size_}; }
  [[nodiscard]] std::size_t bands() const { return bands_; }

  /// Each byte of the result covers one sector.
  [[nodiscard]] std::uint64_t root(std::size_t band) const {
    return load<std::uint64_t>(start_ + band * sizeof(std::uint64_t));
  }

  /// A run of entries.
  struct Entries {
    const std::uint8_t* first;
    std::size_t bytes;

    /// The low byte of an entry tells which bytes of its word are not zero.
    std::uint32_t operator[](std::size_t index) const {
      return load<std::uint32_t>(first + index * bytes);
    }
    void skip(std::size_t count) { first += count * bytes; }
  };

  [[nodiscard]] Entries entries() const {
    return {start_ + bands_ * sizeof(std::uint64_t), entry_bytes_};
  }

  template <typename Cpu = Portable>
  [[nodiscard]] Word word(std::size_t entry) const {
    const std::uint8_t* body = start_ + (entry >> kOffsetShift & (bit_at(offset_width_) - 1));
    return {Cpu::shuffle_bytes(load<std::uint64_t>(body), kExpand[entry & 0xFF]),
            body + count_bits(entry & 0xFF), entry >> kWidthShift & 31};
  }

  /// The pattern of the cell that a key of this game lies in, or 0 if the set lacks that cell.
  template <typename Cpu = Portable>
  [[nodiscard]] std::size_t pattern_at(Key key) const {
    const std::size_t cell = key.code() / kKeysPerCell;
    const std::size_t band = key.code() / kKeysPerBand;
    const std::size_t place = cell / kCellsPerWord % kWordsPerBand;
    std::size_t rank = count_bits_below(root(band), place);
    for (std::size_t before = 0; before < band; ++before) rank += count_bits(root(before));
    const Word found = word<Cpu>(entries()[rank]);
    // Whether the word and the cell are there cannot be predicted, so a mask replaces a branch.
    const std::size_t present = root(band) >> place & found.cells >> cell % kCellsPerWord & 1;
    return found.pattern(cell % kCellsPerWord) & -present;
  }

  [[nodiscard]] CellList decode() const;

 private:
  // For each low byte of an entry: the shuffle that puts the word's stored bytes in their places.
  static const std::array<std::uint64_t, 256> kExpand;

  const std::uint8_t* start_ = nullptr;
  std::uint32_t size_ = 0;
  std::uint8_t bands_ = 0;
  std::uint8_t entry_bytes_ = 0;
  std::uint8_t offset_width_ = 0;
};

}  // namespace solitaire
