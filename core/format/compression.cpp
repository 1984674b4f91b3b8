#include "core/format/compression.hpp"

#include <zdict.h>
#include <zstd.h>

#include <array>
#include <new>
#include <string>
#include <vector>

#include "solitaire/errors.hpp"

namespace solitaire {
namespace {

constexpr int level_for(Favour favour) { return favour == Favour::kSize ? 1 : -1; }

std::size_t checked(std::size_t result) {
  if (ZSTD_isError(result) != 0) throw Error(std::string("zstd: ") + ZSTD_getErrorName(result));
  return result;
}

template <typename Handle>
std::shared_ptr<Handle> own(Handle* handle, std::size_t (*release)(Handle*)) {
  if (handle == nullptr) throw std::bad_alloc();
  return {handle, release};
}

}  // namespace

Bytes make_dictionary(std::span<const Bytes> samples, Favour favour) {
  Bytes joined;
  std::vector<std::size_t> sizes;
  for (const Bytes& sample : samples) {
    joined.insert(joined.end(), sample.begin(), sample.end());
    sizes.push_back(sample.size());
  }
  // Only the entropy tables are wanted: matches into content cost more time than they save bytes.
  constexpr std::array<std::uint8_t, 8> kContent{};
  Bytes dictionary(1024);
  ZDICT_params_t parameters{};
  parameters.compressionLevel = level_for(favour);
  dictionary.resize(checked(ZDICT_finalizeDictionary(
      dictionary.data(), dictionary.size(), kContent.data(), kContent.size(), joined.data(),
      sizes.data(), static_cast<unsigned>(sizes.size()), parameters)));
  return dictionary;
}

Compressor::Compressor(ByteSpan dictionary, Favour favour)
    : context_(own(ZSTD_createCCtx(), ZSTD_freeCCtx)) {
  auto* context = static_cast<ZSTD_CCtx*>(context_.get());
  checked(ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, level_for(favour)));
  checked(ZSTD_CCtx_setParameter(context, ZSTD_c_minMatch, favour == Favour::kSize ? 7 : 5));
  checked(ZSTD_CCtx_setParameter(context, ZSTD_c_dictIDFlag, 0));
  checked(ZSTD_CCtx_loadDictionary(context, dictionary.data(), dictionary.size()));
}

ByteSpan Compressor::compress(ByteSpan data) {
  const std::size_t bound = ZSTD_compressBound(data.size());
  if (frame_.size() < bound) frame_.resize(bound);
  return {frame_.data(), checked(ZSTD_compress2(static_cast<ZSTD_CCtx*>(context_.get()),
                                                frame_.data(), bound, data.data(), data.size()))};
}

Decompressor::Decompressor(ByteSpan dictionary)
    : dictionary_(ZSTD_createDDict(dictionary.data(), dictionary.size()), ZSTD_freeDDict) {}

std::optional<ByteSpan> Decompressor::decompress(ByteSpan frame, std::size_t limit,
                                                 std::size_t slack, Bytes& buffer) const {
  thread_local const auto context = own(ZSTD_createDCtx(), ZSTD_freeDCtx);
  // The codes for an unknown size and for a broken header are both past any limit.
  const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size > limit || dictionary_ == nullptr) return std::nullopt;
  if (buffer.size() < size + slack) buffer.resize(size + slack);
  const std::size_t written =
      ZSTD_decompress_usingDDict(context.get(), buffer.data(), buffer.size(), frame.data(),
                                 frame.size(), static_cast<const ZSTD_DDict*>(dictionary_.get()));
  if (written != size) return std::nullopt;
  return ByteSpan(buffer.data(), written);
}

}  // namespace solitaire
