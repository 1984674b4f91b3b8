#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "core/system/bits.hpp"
#include "core/system/cpu.hpp"
#include "core/system/files.hpp"

namespace solitaire {

/// Keeps decoded sets until it is full, and never drops one. So a set stays put while any thread
/// reads it, and nobody locks. Safe to call from many threads at once.
class SetCache {
 public:
  SetCache(std::size_t slots, std::size_t bytes);

  /// Null if the slot is empty.
  [[nodiscard]] const std::uint8_t* find(std::size_t slot) const {
    const std::size_t line = first_line(slot).load(std::memory_order_acquire);
    return line == 0 ? nullptr : sets_.data() + line * kCacheLine;
  }

  /// Returns the kept copy, or null if there is no room for it.
  const std::uint8_t* keep(std::size_t slot, ByteSpan set);

 private:
  [[nodiscard]] std::atomic_ref<std::uint32_t> first_line(std::size_t slot) const {
    return std::atomic_ref(reinterpret_cast<std::uint32_t*>(slots_.data())[slot]);
  }

  LazyMemory slots_;
  LazyMemory sets_;
  // Line 0 stands for an empty slot.
  alignas(kCacheLine) std::atomic<std::size_t> used_lines_ = 1;
};

}  // namespace solitaire
