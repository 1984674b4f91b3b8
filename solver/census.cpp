#include "solver/census.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/game/symmetry.hpp"
#include "core/system/parallel.hpp"
#include "core/system/pool.hpp"
#include "solver/multi_source.hpp"

namespace solitaire {
namespace {

// The starts of one search. Each of them stands for the `class_size` positions of its class.
struct StartBatch {
  std::size_t class_size;
  std::vector<Rank> starts;
  std::size_t greatest_distance = 0;
};

// Cuts the board into tiles of 2x2 squares, and counts each tile's pieces in four bits. Positions
// with the same counts are only a few moves apart, so they are quick to search from together.
std::pair<std::uint64_t, Position> tile_order(Position position) {
  std::uint64_t counts = 0;
  for (const auto index : SetBits(position.bits())) {
    counts += bit_at(4 * (index / 16 * 4 + index % 8 / 2));
  }
  return {counts, position};
}

std::vector<StartBatch> batches_of(const Game& game, const MoveGraph& graph) {
  std::map<std::size_t, std::vector<Position>> by_class_size;
  for (Rank rank = 0; rank < graph.size(); ++rank) {
    const Position position = graph.position(rank);
    if (std::ranges::all_of(orientations(game), [&](Orientation orientation) {
          return tile_order(position) <= tile_order(apply_symmetry(game, orientation, position));
        })) {
      by_class_size[orientations(game).size() / symmetry_count(game, position)].push_back(position);
    }
  }
  std::vector<StartBatch> batches;
  for (auto& [class_size, starts] : by_class_size) {
    std::ranges::sort(starts, {}, tile_order);
    for (std::size_t index = 0; index < starts.size(); ++index) {
      if (index % MultiSourceSearch::capacity(graph.size()) == 0)
        batches.push_back({class_size, {}});
      batches.back().starts.push_back(graph.rank(starts[index]));
    }
  }
  return batches;
}

// Repeats the searches that went farthest, and stops them one move early to see what they lack.
std::vector<Pair> farthest_pairs(const Game& game, const MoveGraph& graph,
                                 MultiSourceSearch& search, std::span<const StartBatch> batches,
                                 std::size_t distance) {
  std::set<std::pair<Position, Position>> found;
  for (const StartBatch& batch : batches) {
    if (batch.greatest_distance < distance || found.size() >= Census::kMostFarthest) continue;
    search.start(batch.starts);
    for (std::size_t moves = 1; moves < distance; ++moves) search.advance();
    for (Rank rank = 0; rank < graph.size() && found.size() < Census::kMostFarthest; ++rank) {
      for (std::size_t start = 0; start < batch.starts.size() && !search.is_finished(rank);
           ++start) {
        if (distance > 0 && search.has_reached(start, rank)) continue;
        for (const Orientation orientation : orientations(game)) {
          found.emplace(apply_symmetry(game, orientation, graph.position(batch.starts[start])),
                        apply_symmetry(game, orientation, graph.position(rank)));
        }
      }
    }
  }
  std::vector<Pair> pairs;
  for (const auto& [from, to] : found) {
    if (pairs.size() < Census::kMostFarthest) pairs.push_back({from, to});
  }
  return pairs;
}

}  // namespace

std::uint64_t census_bytes(const Game& game, int threads) {
  // For each position, the graph holds its moves and 12 bytes more, and the batches take under 12.
  // A search holds two bits per source, and a few flags.
  const std::size_t shared = most_moves(game) * sizeof(Rank) + 24;
  const std::size_t per_thread = MultiSourceSearch::capacity(game.position_count()) / 4 + 1;
  return game.position_count() * (shared + per_thread * static_cast<std::size_t>(threads));
}

Census take_census(const Game& game, int threads, const std::function<void(double)>& on_progress) {
  const MoveGraph graph(game);
  std::vector<StartBatch> batches = batches_of(game, graph);
  const std::size_t capacity = MultiSourceSearch::capacity(graph.size());
  Pool<MultiSourceSearch> searches;
  Census census;
  for_each_chunk(batches.size(), 1, threads, [&](std::size_t index, std::size_t done) -> Finish {
    auto search = searches.lease(graph, capacity);
    search->start(batches[index].starts);
    std::vector<std::uint64_t> counts{batches[index].starts.size()};
    while (const std::uint64_t arrivals = search->advance()) counts.push_back(arrivals);
    batches[index].greatest_distance = counts.size() - 1;
    return [&, index, done, counts] {
      census.pairs.resize(std::max(census.pairs.size(), counts.size()));
      for (std::size_t moves = 0; moves < counts.size(); ++moves) {
        census.pairs[moves] += counts[moves] * batches[index].class_size;
      }
      on_progress(static_cast<double>(done) / static_cast<double>(batches.size()));
    };
  });
  census.farthest = farthest_pairs(game, graph, *searches.lease(graph, capacity), batches,
                                   census.pairs.size() - 1);
  return census;
}

}  // namespace solitaire
