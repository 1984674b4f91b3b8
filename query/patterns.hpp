#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/format/key_set.hpp"
#include "core/format/records.hpp"

namespace solitaire {

/// Keeps decoded frames side by side until it is full, and never drops one. So a frame stays put
/// while any thread reads it, and nobody locks.
class PatternCache {
 public:
  PatternCache(const RecordReader& records, std::size_t bytes);

 private:
  friend class PatternReader;

  const RecordReader& records_;
  std::size_t frame_count_;
  LazyMemory slots_;  // By frame number: its place in `frames_`, or 0.
  LazyMemory frames_;
  alignas(kCacheLine) std::atomic<std::size_t> used_ = 1;
};

/// One thread's way to the patterns. Throws DamagedDatabase.
class PatternReader {
 public:
  /// Where a pattern lies, until the next read() with the same `spare`.
  struct View {
    const Frame* frame;
    std::size_t place;

    [[nodiscard]] const Bits256& keys() const { return frame->keys[place]; }
    [[nodiscard]] PatternNumber inner() const { return frame->inner[place]; }
  };

  explicit PatternReader(PatternCache& cache);

  /// `spare`, 0 or 1, names the frame that is overwritten if the cache is full.
  View read(PatternNumber number, std::size_t spare = 0) {
    const std::size_t slot = find(number);
    return {slot != 0 ? frames_ + slot : decode(number / kPatternsPerFrame, spares_[spare]),
            number % kPatternsPerFrame};
  }

  void prefetch(PatternNumber number) const {
    solitaire::prefetch(&frames_[find(number)].keys[number % kPatternsPerFrame]);
  }

  /// The part of a pattern that is left at a radius of `moves` fewer.
  PatternNumber shrink(PatternNumber number, int moves) {
    for (; moves > 0 && number != 0; --moves) number = read(number).inner();
    return number;
  }

  /// The keys of a set at a radius of `moves` fewer, ascending.
  std::vector<Key> keys(const CellList& set, int moves);

 private:
  [[nodiscard]] std::size_t find(PatternNumber number) const {
    // The slot past the last stays empty.
    return std::atomic_ref(slots_[std::min<std::size_t>(number / kPatternsPerFrame, frame_count_)])
        .load(std::memory_order_acquire);
  }

  [[gnu::noinline]] const Frame* decode(std::size_t number, Frame& spare);

  PatternCache& cache_;
  std::size_t frame_count_;
  std::uint32_t* slots_;
  Frame* frames_;
  FrameDecompressor decompressor_;
  std::array<Frame, 2> spares_{};
};

}  // namespace solitaire
