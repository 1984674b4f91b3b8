#pragma once

#include <cstddef>
#include <filesystem>

#include "solitaire/build.hpp"

namespace solitaire {

/// Remembering no more patterns than this keeps a build under 2 GB of memory.
inline constexpr std::size_t kMaxPatternsInMemory = 1UZ << 24;

/// Writes a database into an empty file. Throws as build() does.
void write_database(const std::filesystem::path& file, const BuildOptions& options,
                    std::size_t max_patterns = kMaxPatternsInMemory);

}  // namespace solitaire
