#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/format/key_set.hpp"
#include "core/format/records.hpp"

namespace solitaire {

/// Keeps decoded frames until it is full. It never drops or moves one, so threads read them without
/// a lock.
class PatternCache {
 public:
  PatternCache(const RecordReader& records, std::size_t bytes);

  /// The most bytes that it will take.
  [[nodiscard]] std::size_t capacity() const { return frames_.size(); }

 private:
  friend class PatternReader;

  const RecordReader& records_;
  std::size_t frame_count_;
  // By frame number: its place in `frames_`, or 0 if it is not decoded yet. Place 0 holds a frame
  // whose patterns have every key.
  LazyMemory slots_;
  LazyMemory frames_;
  alignas(kCacheLine) std::atomic<std::size_t> used_ = 1;
};

/// Reads patterns through the cache, and decodes those that it lacks. Not thread-safe. Throws
/// DamagedDatabase.
class PatternReader {
 public:
  /// Where a pattern lies, until the next read() with the same `spare`.
  struct View {
    const Frame* frame;
    std::size_t place;

    [[nodiscard]] const Bits256& keys() const { return frame->keys[place]; }
    [[nodiscard]] PatternNumber inner() const { return frame->inner[place]; }

    /// The key must lie in this pattern's cell.
    [[nodiscard]] bool has(Key key) const {
      return (keys()[key.code() % kKeysPerCell / 64] >> key.code() % 64 & 1) != 0;
    }
  };

  explicit PatternReader(PatternCache& cache);

  /// `spare`, 0 or 1, names the frame that is overwritten if the cache is full.
  View read(std::size_t number, std::size_t spare = 0) {
    const std::size_t slot = index_.slot(number);
    return {slot != 0 ? index_.frames + slot : decode(number / kPatternsPerFrame, spares_[spare]),
            number % kPatternsPerFrame};
  }

  /// Looks patterns up without decoding them. Small enough for a loop to keep in registers.
  struct Index {
    std::uint32_t* slots;
    Frame* frames;
    std::size_t slot_mask;

    /// A number that is out of range finds an empty slot or another pattern's.
    [[nodiscard]] std::size_t slot(std::size_t number) const {
      return std::atomic_ref(slots[number / kPatternsPerFrame & slot_mask])
          .load(std::memory_order_acquire);
    }

    /// The pattern's keys; or, if it is not in the cache, every key.
    [[nodiscard]] const Bits256* keys_or_all(std::size_t number) const {
      return &frames[slot(number)].keys[number % kPatternsPerFrame];
    }
  };

  [[nodiscard]] Index index() const { return index_; }

  /// Whether several frames have been decoded since the last call.
  bool is_warming_up() { return std::exchange(decoded_, 0) > 1; }

  /// Starts to load the record that read() would have to decode.
  void prefetch_frame(std::size_t number) const {
    if (index_.slot(number) != 0) return;
    prefetch(cache_.records_.locate(Table::kPatterns, number / kPatternsPerFrame).data(), 4);
  }

  /// The keys of a set at a radius of `moves` fewer, ascending.
  std::vector<Key> keys(const CellList& set, int moves);

 private:
  [[gnu::noinline]] const Frame* decode(std::size_t number, Frame& spare);

  PatternCache& cache_;
  Index index_;
  FrameDecompressor decompressor_;
  std::array<Frame, 2> spares_{};
  std::size_t decoded_ = 0;
};

}  // namespace solitaire
