// Getting the most from the processor: its bit-count instructions, and overlapped cache misses.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace solitaire {

inline constexpr std::size_t kCacheLine = 64;

/// Whether this is an x86-64 processor with POPCNT, BMI1 and BMI2, which its baseline lacks, and
/// SOLITAIRE_PORTABLE is unset or empty.
bool use_bit_instructions();

template <typename Kernel>
#if defined(__x86_64__)
[[gnu::target("popcnt,bmi,bmi2"), gnu::flatten]]
#endif
auto run_with_bit_instructions(const Kernel& kernel) {
  return kernel();
}

/// Runs `kernel`, with all that it calls inline, as compiled for the best instructions at hand.
template <typename Kernel>
auto run_kernel(const Kernel& kernel) {
  return use_bit_instructions() ? run_with_bit_instructions(kernel) : kernel();
}

/// Starts to bring `lines` cache lines near. The addresses need not be valid.
inline void prefetch(const std::uint8_t* start, std::size_t lines = 1) {
  for (std::size_t line = 0; line < lines; ++line) __builtin_prefetch(start + line * kCacheLine);
  // GCC drops calls to a function that only prefetches, taking it for one without effect.
  asm volatile("");
}

/// Calls `prepare` and then `use` with each index below `count`, the first running `lead` indexes
/// ahead, so that what it prefetches has time to arrive.
template <typename Prepare, typename Use>
void for_each_prepared(std::size_t count, std::size_t lead, Prepare prepare, Use use) {
  for (std::size_t index = 0; index < std::min(lead, count); ++index) prepare(index);
  for (std::size_t index = 0; index < count; ++index) {
    use(index);
    if (index + lead < count) prepare(index + lead);
  }
}

}  // namespace solitaire
