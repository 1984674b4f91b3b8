#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "core/system/bits.hpp"

namespace solitaire {

/// Number 0 is the empty pattern.
using PatternNumber = std::uint32_t;

inline constexpr std::size_t kMaxPatterns = 1UZ << 31;

/// The part of a set that lies in one cell. Many sets share it.
struct Pattern {
  Bits256 keys{};
  /// Those of the keys that are in the same set at a radius of one move less.
  PatternNumber inner = 0;

  friend auto operator<=>(const Pattern&, const Pattern&) = default;
};

/// This is small, because a query decodes a whole frame to read one pattern.
inline constexpr std::size_t kPatternsPerFrame = 8;

/// The content of one zstd frame: consecutive patterns.
struct alignas(sizeof(Bits256)) Frame {
  std::array<Bits256, kPatternsPerFrame> keys;
  std::array<PatternNumber, kPatternsPerFrame> inner;
};

/// Not thread-safe.
class FrameCompressor {
 public:
  FrameCompressor();
  Bytes compress(const Frame& frame);

 private:
  std::shared_ptr<void> context_;
};

/// Not thread-safe.
class FrameDecompressor {
 public:
  FrameDecompressor();

  /// Returns whether `compressed` held exactly one Frame.
  bool decompress(ByteSpan compressed, Frame& frame);

 private:
  std::shared_ptr<void> context_;
};

}  // namespace solitaire
