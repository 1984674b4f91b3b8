#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "cli/input/pair_reader.hpp"
#include "core/system/parallel.hpp"

namespace solitaire::cli {

/// Runs `work` on all the reader's pairs, about `size` at a time. Uses `threads` while input is
/// plentiful, and finishes every batch before it waits long for more.
void for_each_batch(PairReader& reader, std::size_t size, int threads,
                    const std::function<Finish(std::span<const Pair>)>& work);

}  // namespace solitaire::cli
