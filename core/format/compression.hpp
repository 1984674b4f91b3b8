// zstd with a dictionary, whose ready-made entropy tables spare each small frame the time and the
// bytes of its own.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>

#include "core/system/bits.hpp"

namespace solitaire {

enum class Favour {
  kSize,
  /// Leaves out Huffman coding: a fifth larger, and three times as fast to decode.
  kDecodingSpeed,
};

/// A dictionary for data like the samples. Always the same for the same samples.
Bytes make_dictionary(std::span<const Bytes> samples, Favour favour);

/// For one thread at a time.
class Compressor {
 public:
  Compressor(ByteSpan dictionary, Favour favour);

  /// One frame, which lasts until the next call.
  ByteSpan compress(ByteSpan data);

 private:
  std::shared_ptr<void> context_;
  Bytes frame_;
};

/// Safe to call from many threads at once.
class Decompressor {
 public:
  explicit Decompressor(ByteSpan dictionary);

  /// Decodes a frame into the front of `buffer`, which grows to leave `slack` bytes after it.
  /// Nothing if the dictionary or the frame is malformed, or the frame holds over `limit` bytes.
  std::optional<ByteSpan> decompress(ByteSpan frame, std::size_t limit, std::size_t slack,
                                     Bytes& buffer) const;

 private:
  std::shared_ptr<void> dictionary_;
};

}  // namespace solitaire
