#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <vector>

#include "core/format/records.hpp"

namespace solitaire {

/// An array read in place from the file. Each of its records is checked when it is first needed.
/// Safe to call from many threads at once. Throws DamagedDatabase.
template <typename Element>
class StoredArray {
 public:
  StoredArray(const RecordReader& records, Table table, std::size_t size)
      : records_(records),
        table_(table),
        size_(size),
        checked_(divide_up(size, kElementsPerRecord)) {}

  /// Where the element lies. `index` must be less than the size.
  [[nodiscard]] const std::uint8_t* address(std::size_t index) const {
    const std::size_t record = index / kElementsPerRecord;
    const std::uint8_t* start = checked_[record].load(std::memory_order_relaxed);
    if (start == nullptr) start = check(record);
    return start + index % kElementsPerRecord * sizeof(Element);
  }

  Element operator[](std::size_t index) const { return load<Element>(address(index)); }

 private:
  [[gnu::noinline]] const std::uint8_t* check(std::size_t record) const {
    const ByteSpan payload = records_.read(table_, record);
    const std::size_t elements = std::min(kElementsPerRecord, size_ - record * kElementsPerRecord);
    if (payload.size() != elements * sizeof(Element)) {
      records_.fail(table_, record, "has the wrong length");
    }
    checked_[record].store(payload.data(), std::memory_order_relaxed);
    return payload.data();
  }

  const RecordReader& records_;
  Table table_;
  std::size_t size_;
  mutable std::vector<std::atomic<const std::uint8_t*>> checked_;
};

}  // namespace solitaire
