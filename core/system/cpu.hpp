// Getting the most from the processor: its optional instructions, and overlapped cache misses.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <type_traits>

#include "core/system/bits.hpp"

namespace solitaire {

inline constexpr std::size_t kCacheLine = 64;

/// The vector operations that kernels use, for any processor.
struct Portable {
  /// Byte k of the result is the byte of `word` that byte k of `places` numbers, or 0 for 0x80.
  static std::uint64_t shuffle_bytes(std::uint64_t word, std::uint64_t places) {
    std::uint64_t result = 0;
#pragma GCC unroll 8
    for (unsigned shift = 0; shift < 64; shift += 8, places >>= 8) {
      result |= (word >> places % 8 * 8 & ((places & 0x80) != 0 ? 0 : 0xFF)) << shift;
    }
    return result;
  }

  static bool intersect(const Bits256& first, const Bits256& second) {
    return ((first[0] & second[0]) | (first[1] & second[1]) | (first[2] & second[2]) |
            (first[3] & second[3])) != 0;
  }
};

#ifdef __x86_64__
#define SOLITAIRE_FAST_TARGET gnu::target("avx2,bmi,bmi2,popcnt")

/// The same with AVX2. It calls the compilers' built-ins because <immintrin.h> is slow to compile.
struct Fast {
  using Chars = char __attribute__((vector_size(16)));
  using TwoWords = std::uint64_t __attribute__((vector_size(16)));
  using FourWords = long long __attribute__((vector_size(32)));

  [[SOLITAIRE_FAST_TARGET]] static std::uint64_t shuffle_bytes(std::uint64_t word,
                                                               std::uint64_t places) {
    return reinterpret_cast<TwoWords>(__builtin_ia32_pshufb128(
        reinterpret_cast<Chars>(TwoWords{word}), reinterpret_cast<Chars>(TwoWords{places})))[0];
  }

  [[SOLITAIRE_FAST_TARGET]] static bool intersect(const Bits256& first, const Bits256& second) {
    FourWords ours;
    FourWords theirs;
    std::memcpy(&ours, first.data(), sizeof ours);
    std::memcpy(&theirs, second.data(), sizeof theirs);
    return __builtin_ia32_ptestz256(ours, theirs) == 0;
  }
};
#else
#define SOLITAIRE_FAST_TARGET
using Fast = Portable;
#endif

/// Whether this is an x86-64 processor with AVX2, BMI1, BMI2 and POPCNT, which its baseline lacks,
/// and SOLITAIRE_PORTABLE is unset or empty.
inline bool use_fast_instructions() {
#ifdef __x86_64__
  static const bool use = [] {
    const char* portable = std::getenv("SOLITAIRE_PORTABLE");
    if (portable != nullptr && *portable != '\0') return false;
    __builtin_cpu_init();
    return __builtin_cpu_supports("popcnt") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("avx2");
  }();
  return use;
#else
  return false;
#endif
}

template <typename Cpu, typename Kernel>
auto run_kernel_on(const Kernel& kernel) {
  if constexpr (std::is_invocable_v<Kernel, Cpu>) {
    return kernel(Cpu());
  } else {
    return kernel();
  }
}

template <typename Kernel>
[[SOLITAIRE_FAST_TARGET, gnu::flatten]] auto run_fast_kernel(const Kernel& kernel) {
  return run_kernel_on<Fast>(kernel);
}

/// Runs `kernel`, with all that it calls inline, as compiled for the best instructions at hand. If
/// it takes an argument, that is a Fast or a Portable.
template <typename Kernel>
auto run_kernel(const Kernel& kernel) {
  return use_fast_instructions() ? run_fast_kernel(kernel) : run_kernel_on<Portable>(kernel);
}

/// Starts to load `lines` cache lines. The addresses need not be valid.
inline void prefetch(const void* start, std::size_t lines = 1) {
  for (std::size_t line = 0; line < lines; ++line) {
    __builtin_prefetch(static_cast<const std::uint8_t*>(start) + line * kCacheLine);
  }
  // GCC drops calls to a function that only prefetches, taking it for one without effect.
  asm volatile("");
}

/// Prefetches both ends of a short span, which brings its pages into the TLB. The processor waits
/// for each TLB miss, but the waits overlap if these calls have a loop of their own.
inline void prefetch_ends(ByteSpan bytes) {
  prefetch(bytes.data());
  prefetch(bytes.data() + bytes.size());
}

/// Starts to load a span of up to about 1 KiB. A fixed number of prefetches, which overlap in a
/// short span, costs less than a loop whose length cannot be predicted.
inline void prefetch_whole(ByteSpan bytes) {
  constexpr std::size_t kSteps = 16;
#pragma GCC unroll 16
  for (std::size_t step = 0; step < kSteps; ++step) {
    prefetch(bytes.data() + step * (bytes.size() / kSteps + 4));
  }
}

}  // namespace solitaire
