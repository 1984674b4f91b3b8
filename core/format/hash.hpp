#pragma once

#include <cstdint>

#include "core/system/bits.hpp"

namespace solitaire {

/// XXH3-64, which is the same on every platform.
std::uint64_t hash(ByteSpan bytes, std::uint64_t seed);

}  // namespace solitaire
