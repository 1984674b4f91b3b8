#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "cli/input/pair_reader.hpp"

namespace solitaire::cli {

/// Runs `work` on all the reader's pairs in order, in batches as near to `size` as the flow of
/// input allows. A few pairs that arrive alone are passed on at once.
void for_each_gathered(PairReader& reader, std::size_t size,
                       const std::function<void(std::span<const Pair>)>& work);

}  // namespace solitaire::cli
