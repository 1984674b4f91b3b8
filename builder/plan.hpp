#pragma once

#include <cstdint>
#include <vector>

#include "builder/key_graph.hpp"
#include "core/format/compression.hpp"
#include "core/system/bits.hpp"

namespace solitaire {

/// What a sample tells about all the sets of one radius.
struct TablePlan {
  Favour favour = Favour::kSize;
  Bytes dictionary;
  std::uint64_t estimated_bytes = 0;
};

/// A plan for each radius from 0 to `radius`.
std::vector<TablePlan> plan_tables(const KeyGraph& graph, int radius);

}  // namespace solitaire
