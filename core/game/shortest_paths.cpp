#include "core/game/shortest_paths.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace solitaire {
namespace {

using Count = decltype(PathCount::paths);

// Calls `visit(index, rest)` for each best move of each pair, where `rest` is the pair that the
// move leaves. `distance_of(index)` is 0 for a pair to skip.
template <typename DistanceOf, typename Visit>
void for_each_best_move(const Rules& rules, const DistanceSource& source,
                        std::span<const Pair> pairs, DistanceOf distance_of, Visit visit) {
  std::vector<Pair> rests;
  std::vector<std::size_t> ends(pairs.size());
  int farthest = 0;
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    if (distance_of(index) > 0) {
      farthest = std::max(farthest, distance_of(index));
      rules.for_each_neighbour(pairs[index].from, [&](Position next) {
        rests.push_back({next, pairs[index].to});
      });
    }
    ends[index] = rests.size();
  }
  if (rests.empty()) return;
  std::vector<std::optional<int>> distances(rests.size());
  source(rests, distances, farthest - 1);
  for (std::size_t index = 0, rest = 0; index < pairs.size(); ++index) {
    for (; rest < ends[index]; ++rest) {
      if (distances[rest] == distance_of(index) - 1) visit(index, rests[rest]);
    }
  }
}

// The shortest paths of many pairs as one acyclic graph. A node is a pair, and its edges lead to
// the pairs that its best moves leave. The first nodes stand for the questions, with one edge each.
class PathGraph {
 public:
  PathGraph(const Rules& rules, const DistanceSource& source, std::span<const Pair> pairs,
            std::span<const std::optional<int>> distances)
      : counts_(pairs.size(), 0) {
    int farthest = 0;
    for (const auto distance : distances) farthest = std::max(farthest, distance.value_or(0));
    std::vector<std::vector<OpenEdge>> by_distance(static_cast<std::size_t>(farthest) + 1);
    for (std::size_t index = 0; index < pairs.size(); ++index) {
      if (!distances[index]) continue;
      by_distance[static_cast<std::size_t>(*distances[index])].push_back({index, pairs[index]});
    }
    for (int distance = farthest; distance > 0; --distance) {
      const std::size_t first_node = counts_.size();
      const std::vector<Pair> nodes = add_nodes(std::move(by_distance.back()), 0);
      by_distance.pop_back();
      for (std::size_t begin = 0; begin < nodes.size(); begin += kNodesPerCall) {
        for_each_best_move(
            rules, source,
            std::span(nodes).subspan(begin, std::min(kNodesPerCall, nodes.size() - begin)),
            [&](std::size_t) { return distance; },
            [&](std::size_t index, Pair rest) {
              by_distance.back().push_back({first_node + begin + index, rest});
            });
      }
    }
    add_nodes(std::move(by_distance.back()), 1);
  }

  // The number of paths from each node.
  std::vector<Count> count() && {
    // A node's own edges come after every edge that leads to it.
    for (; !edges_.empty(); edges_.pop_back()) {
      Count& sum = counts_[edges_.back().from];
      const Count part = counts_[edges_.back().to];
      if (sum && (!part || __builtin_add_overflow(*sum, *part, &*sum))) sum.reset();
    }
    return std::move(counts_);
  }

 private:
  static constexpr std::size_t kNodesPerCall = 512;

  struct Edge {
    std::size_t from;
    std::size_t to;
  };

  // An edge to a pair that has no node yet.
  struct OpenEdge {
    std::size_t from;
    Pair to;
  };

  // Adds the edges, and a node for each distinct pair that they lead to. Returns those pairs.
  std::vector<Pair> add_nodes(std::vector<OpenEdge> edges, std::uint64_t count) {
    std::ranges::sort(edges, {}, [](const OpenEdge& edge) {
      return __uint128_t{edge.to.to.bits()} << 64 | edge.to.from.bits();
    });
    std::vector<Pair> nodes;
    for (const OpenEdge& edge : edges) {
      if (nodes.empty() || nodes.back() != edge.to) {
        nodes.push_back(edge.to);
        counts_.emplace_back(count);
      }
      edges_.push_back({edge.from, counts_.size() - 1});
    }
    return nodes;
  }

  std::vector<Count> counts_;
  std::vector<Edge> edges_;
};

}  // namespace

void read_off(const Rules& rules, const DistanceSource& source, std::span<const Pair> pairs,
              std::span<const std::optional<int>> distances,
              std::span<std::optional<BestMoves>> answers) {
  std::ranges::transform(distances, answers.begin(), [](std::optional<int> distance) {
    return distance ? std::optional(BestMoves{*distance, {}}) : std::nullopt;
  });
  for_each_best_move(
      rules, source, pairs, [&](std::size_t index) { return distances[index].value_or(0); },
      [&](std::size_t index, Pair rest) {
        std::vector<Move>& moves = answers[index]->moves;
        const Move move = Move::between(pairs[index].from, rest.from);
        moves.insert(std::ranges::upper_bound(moves, move, in_reading_order), move);
      });
}

void read_off(const Rules& rules, const DistanceSource& source, std::span<const Pair> pairs,
              std::span<const std::optional<int>> distances,
              std::span<std::optional<PathCount>> answers) {
  const std::vector<Count> counts = PathGraph(rules, source, pairs, distances).count();
  std::ranges::transform(distances, counts, answers.begin(), [](auto distance, Count count) {
    return distance ? std::optional(PathCount{*distance, count}) : std::nullopt;
  });
}

}  // namespace solitaire
