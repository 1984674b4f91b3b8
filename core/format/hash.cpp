#include "core/format/hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace solitaire {

std::uint64_t hash(ByteSpan bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace solitaire
