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

/// Runs `work` on all the reader's pairs in order, in batches as near to `size` as the flow of
/// input allows. A few pairs that arrive alone are passed on at once.
void for_each_gathered(PairReader& reader, std::size_t size,
                       const std::function<void(std::span<const Pair>)>& work);

}  // namespace solitaire::cli
