#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <vector>

#include "core/format/records.hpp"
#include "core/system/cpu.hpp"

namespace solitaire {

/// A packed array, read in place from the file. Each of its records is checked when it is first
/// needed. Safe to call from many threads at once. Throws DamagedDatabase.
class StoredArray {
 public:
  StoredArray(const RecordReader& records, Table table, std::size_t width, std::size_t size)
      : records_(records),
        table_(table),
        width_(width),
        size_(size),
        checked_(divide_up(size, kElementsPerRecord)) {}

  /// `index` must be less than the size.
  std::uint32_t operator[](std::size_t index) const {
    return static_cast<std::uint32_t>(
        load_packed(payload(index / kElementsPerRecord), width_, index % kElementsPerRecord));
  }

  void prefetch(std::size_t index) const {
    solitaire::prefetch(payload(index / kElementsPerRecord) +
                        index % kElementsPerRecord * width_ / 8);
  }

 private:
  [[nodiscard]] const std::uint8_t* payload(std::size_t record) const {
    const std::uint8_t* start = checked_[record].load(std::memory_order_relaxed);
    return start != nullptr ? start : check(record);
  }

  [[gnu::noinline]] const std::uint8_t* check(std::size_t record) const {
    const ByteSpan bytes = records_.read(table_, record);
    const std::size_t elements = std::min(kElementsPerRecord, size_ - record * kElementsPerRecord);
    if (bytes.size() != divide_up(elements * width_, 8)) {
      records_.fail(table_, record, "has the wrong length");
    }
    checked_[record].store(bytes.data(), std::memory_order_relaxed);
    return bytes.data();
  }

  const RecordReader& records_;
  Table table_;
  std::size_t width_;
  std::size_t size_;
  mutable std::vector<std::atomic<const std::uint8_t*>> checked_;
};

}  // namespace solitaire
