#include "query/set_cache.hpp"

#include <algorithm>

namespace solitaire {
namespace {

// The memory that is asked for at once: small enough to be still in the processor's cache when
// used.
constexpr std::size_t kStretch = std::size_t{1} << 18;

}  // namespace

SetCache::SetCache(std::size_t slots, std::size_t bytes)
    : slots_(slots * sizeof(std::uint32_t)),
      sets_(std::clamp(bytes, kCacheLine, kCacheLine * UINT32_MAX)) {}

const std::uint8_t* SetCache::keep(std::size_t slot, ByteSpan set) {
  const std::size_t lines = divide_up(set.size(), kCacheLine);
  const std::size_t line = used_lines_.fetch_add(lines, std::memory_order_relaxed);
  const std::size_t end = (line + lines) * kCacheLine;
  if (end >= sets_.size()) return nullptr;
  if (const std::size_t stretch = end / kStretch * kStretch; stretch >= line * kCacheLine) {
    sets_.populate(stretch, kStretch);
  }
  std::uint8_t* const copy = sets_.data() + line * kCacheLine;
  std::ranges::copy(set, copy);
  first_line(slot).store(static_cast<std::uint32_t>(line), std::memory_order_release);
  return copy;
}

}  // namespace solitaire
