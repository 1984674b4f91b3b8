#include "core/game/shortest_paths.hpp"

#include <algorithm>
#include <utility>

#include "core/system/cpu.hpp"

namespace solitaire {
namespace {

// The distinct positions that some edges lead to.
struct Layer {
  explicit Layer(std::span<const Edge> edges) {
    // A hash table with linear probing, which is several times as fast as std::unordered_map. A
    // slot holds a place plus 1, or 0 if it is free.
    std::vector<std::uint32_t> slots(std::bit_ceil(4 * edges.size()));
    positions.reserve(edges.size());
    places.reserve(edges.size());
    for (const Edge edge : edges) {
      std::size_t slot = std::hash<Position>()(edge.to) & (slots.size() - 1);
      while (slots[slot] != 0 && positions[slots[slot] - 1] != edge.to) {
        slot = (slot + 1) & (slots.size() - 1);
      }
      if (slots[slot] == 0) {
        positions.push_back(edge.to);
        slots[slot] = static_cast<std::uint32_t>(positions.size());
      }
      places.push_back(slots[slot] - 1);
    }
  }

  std::vector<Position> positions;
  std::vector<std::uint32_t> places;  // For each edge, the place of its end in `positions`.
};

}  // namespace

// Replaces `edges` with the moves that bring one of the positions nearer to the target.
void ShortestPaths::find_best_edges(std::span<const Position> from, int distance, Wanted wanted,
                                    std::vector<Edge>& edges) const {
  edges.resize(from.size() * most_moves_ + 1);
  Edge* const end = run_kernel([&] {
    Edge* next = edges.data();
    for (std::size_t place = 0; place < from.size(); ++place) {
      rules_.for_each_attempt(from[place], [&](const Attempt& move) {
        // A move puts at most one piece in its place, so the filter need not see most moves.
        const int misplaced = std::popcount(move.result.bits() & ~target_.bits());
        *next = {place, move.result};
        next += int{move.is_legal} & int{misplaced < distance};
      });
    }
    return next;
  });
  edges.resize(distance == 0 ? 0 : filter_({edges.data(), end}, distance - 1, wanted));
}

void ShortestPaths::answer(Position from, int distance, Path& path) const {
  std::vector<Edge> edges;
  path.reserve(path.size() + static_cast<std::size_t>(distance));
  for (; distance > 1; --distance) {
    find_best_edges({&from, 1}, distance, Wanted::kFirst, edges);
    path.push_back(Move::between(std::exchange(from, edges.front().to), edges.front().to));
  }
  if (distance == 1) path.push_back(Move::between(from, target_));
}

void ShortestPaths::answer(Position from, int distance, BestMoves& best) const {
  best.distance = distance;
  for (const Position next : next_layer({&from, 1}, distance)) {
    best.moves.push_back(Move::between(from, next));
  }
  std::ranges::sort(best.moves, in_reading_order);
}

std::vector<Count> ShortestPaths::count(std::span<const Position> from, int distance) const {
  std::vector<Count> counts(from.size(), distance <= 1 ? 1 : 0);
  if (distance <= 1) return counts;
  std::vector<Edge> edges;
  find_best_edges(from, distance, Wanted::kAll, edges);
  const Layer next(edges);
  const std::vector<Count> parts = count(next.positions, distance - 1);
  for (std::size_t edge = 0; edge < edges.size(); ++edge) {
    add_to(counts[edges[edge].from], parts[next.places[edge]]);
  }
  return counts;
}

std::vector<Position> ShortestPaths::next_layer(std::span<const Position> from,
                                                int distance) const {
  std::vector<Edge> edges;
  find_best_edges(from, distance, Wanted::kAll, edges);
  return Layer(edges).positions;
}

}  // namespace solitaire
