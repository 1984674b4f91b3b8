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

/// A set's cells, ascending. Each is the code of its first key over kKeysPerCell.
struct CellList {
  std::vector<std::uint32_t> cells;
  std::vector<PatternNumber> patterns;
};

Bytes encode_set(std::size_t bands, const CellList& set);

/// A view of an encoded set. Whatever the bytes are, and even if they change, it reads no more than
/// kSlack bytes past them.
class KeySet {
 public:
  static constexpr std::size_t kSlack = kMaxBands * (8 + kWordsPerBand * 5) + 512;
  static constexpr std::size_t kMaxBytes = (std::size_t{1} << 24) - 1;
  static constexpr std::size_t kWidthShift = 8;
  static constexpr std::size_t kOffsetShift = 13;

  /// In a set of `bytes` bytes: just enough for any offset.
  static constexpr std::size_t entry_bytes(std::size_t bytes) {
    return divide_up(kOffsetShift + width_of(bytes), 8);
  }

  /// One word of the bitmap, with its cells' patterns.
  struct Word {
    std::uint64_t cells;
    const std::uint8_t* numbers;
    std::size_t width;

    /// Of a cell that is there.
    [[nodiscard]] PatternNumber pattern(std::size_t cell) const {
      return load_packed(numbers, width, count_bits_below(cells, cell));
    }
  };

  KeySet() = default;
  KeySet(ByteSpan bytes, std::size_t bands)
      : start_(bytes.data()),
        size_(static_cast<std::uint32_t>(bytes.size())),
        bands_(static_cast<std::uint16_t>(bands)),
        entry_bytes_(static_cast<std::uint16_t>(entry_bytes(size_))) {}

  [[nodiscard]] ByteSpan bytes() const { return {start_, size_}; }
  [[nodiscard]] std::size_t bands() const { return bands_; }

  /// A byte per sector.
  [[nodiscard]] std::uint64_t root(std::size_t band) const {
    return load<std::uint64_t>(start_ + band * sizeof(std::uint64_t));
  }

  /// The entry of the word that has `rank` others before it. Its low byte tells which bytes of the
  /// word are not zero.
  [[nodiscard]] std::uint64_t entry(std::size_t rank) const {
    return load<std::uint64_t>(start_ + bands_ * sizeof(std::uint64_t) + rank * entry_bytes_);
  }

  [[nodiscard]] const std::uint8_t* body(std::uint64_t entry) const {
    const std::size_t offset =
        (entry & (bit_at(entry_bytes_ * std::size_t{8}) - 1)) >> kOffsetShift;
    return start_ + std::min<std::size_t>(offset, size_);
  }

  template <typename Cpu = Portable>
  static Word word(std::uint64_t entry, const std::uint8_t* body) {
    const std::size_t present = entry & 0xFF;
    return {Cpu::shuffle_bytes(load<std::uint64_t>(body), kExpand[present]),
            body + count_bits(present), (entry >> kWidthShift & 31) + 1};
  }

  /// The pattern of the cell that a key of this game lies in.
  template <typename Cpu = Portable>
  [[nodiscard]] PatternNumber pattern_at(Key key) const {
    const std::size_t cell = key.code() / kKeysPerCell;
    const std::size_t band = key.code() / kKeysPerBand;
    const std::size_t place = cell / kCellsPerWord % kWordsPerBand;
    if ((root(band) & bit_at(place)) == 0) return 0;
    std::size_t rank = count_bits_below(root(band), place);
    for (std::size_t before = 0; before < band; ++before) rank += count_bits(root(before));
    const Word found = word<Cpu>(entry(rank), body(entry(rank)));
    const bool present = (found.cells & bit_at(cell % kCellsPerWord)) != 0;
    return present ? found.pattern(cell % kCellsPerWord) : 0;
  }

  [[nodiscard]] CellList decode() const;

 private:
  // By the bits that tell which bytes are stored: the shuffle that puts those in their places.
  static const std::array<std::uint64_t, 256> kExpand;

  const std::uint8_t* start_ = nullptr;
  std::uint32_t size_ = 0;
  std::uint16_t bands_ = 0;
  std::uint16_t entry_bytes_ = 0;
};

}  // namespace solitaire
