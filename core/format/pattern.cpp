#include "core/format/pattern.hpp"

#include <zstd.h>

#include <new>
#include <type_traits>

namespace solitaire {
namespace {

static_assert(std::has_unique_object_representations_v<Frame>, "padding would reach the file");

// A negative level leaves out Huffman coding, whose tables would triple the time to decode a frame.
constexpr int kLevel = -1;

template <typename Context>
std::shared_ptr<Context> own(Context* context, std::size_t (*release)(Context*)) {
  if (context == nullptr) throw std::bad_alloc();
  return {context, release};
}

}  // namespace

FrameCompressor::FrameCompressor() : context_(own(ZSTD_createCCtx(), ZSTD_freeCCtx)) {}

Bytes FrameCompressor::compress(const Frame& frame) {
  std::array<std::uint8_t, ZSTD_COMPRESSBOUND(sizeof frame)> buffer{};
  const std::size_t size = ZSTD_compressCCtx(static_cast<ZSTD_CCtx*>(context_.get()), buffer.data(),
                                             buffer.size(), &frame, sizeof frame, kLevel);
  // With room for the worst case, only memory can run out.
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  return {buffer.data(), buffer.data() + size};
}

FrameDecompressor::FrameDecompressor() : context_(own(ZSTD_createDCtx(), ZSTD_freeDCtx)) {}

bool FrameDecompressor::decompress(ByteSpan compressed, Frame& frame) {
  // zstd copies a byte at a time near the end of its buffer, so this one has room to spare.
  std::array<Frame, 2> buffer;
  const std::size_t size =
      ZSTD_decompressDCtx(static_cast<ZSTD_DCtx*>(context_.get()), buffer.data(), sizeof buffer,
                          compressed.data(), compressed.size());
  frame = buffer[0];
  return size == sizeof frame;
}

}  // namespace solitaire
