#include "solver/multi_source.hpp"

#include <cstdint>

namespace solitaire {
namespace {

using Sources = std::uint64_t;

struct OpenPair {
  std::size_t index;
  Rank start;
  std::uint32_t source;
};

}  // namespace

std::vector<std::optional<int>> search_from_targets(const MoveGraph& graph,
                                                    std::span<const Pair> pairs, int max_moves) {
  // By rank: the sources that are within `moves`, and those that were at the last two rounds.
  std::vector<Sources> reached(graph.size());
  std::vector<Sources> last(graph.size());
  std::vector<Sources> before_last(graph.size());

  std::vector<OpenPair> open;
  open.reserve(pairs.size());
  for (std::uint32_t source = 0; const Pair pair : pairs) {
    if (!open.empty() && pair.to != pairs[open.size() - 1].to) ++source;
    reached[graph.rank(pair.to)] |= bit_at(source);
    open.push_back({open.size(), graph.rank(pair.from), source});
  }

  std::vector<std::optional<int>> distances(pairs.size());
  for (int moves = 0;; ++moves) {
    std::erase_if(open, [&](const OpenPair& pair) {
      if ((reached[pair.start] & bit_at(pair.source)) == 0) return false;
      distances[pair.index] = moves;
      return true;
    });
    if (open.empty() || moves == max_moves) return distances;
    last.swap(before_last);
    last = reached;
    for (Rank from = 0; from < graph.size(); ++from) {
      const Sources arrivals = last[from] ^ before_last[from];
      if (arrivals == 0) continue;
      for (const Rank to : graph.neighbours(from)) reached[to] |= arrivals;
    }
  }
}

}  // namespace solitaire
