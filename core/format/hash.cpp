#include "core/format/hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace solitaire {

static_assert(XXH_VERSION_NUMBER >= 800, "XXH3's values are fixed from xxHash 0.8.0 on");

std::uint64_t hash(ByteSpan bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace solitaire
