#include "core/game/shortest_paths.hpp"

#include <algorithm>
#include <utility>

#include "core/system/cpu.hpp"

namespace solitaire {
namespace {

// A power of two, with room for the positions on the paths of most pairs.
constexpr std::size_t kFirstSlots = 512;

}  // namespace

std::span<Position> ShortestPaths::find_nearer(Position from, int distance,
                                               Neighbours& room) const {
  if (distance <= 1) {
    room[0] = target_;
    return std::span(room).first(static_cast<std::size_t>(distance));
  }
  Position* const end = run_kernel([&] {
    Position* next = room.data();
    rules_.for_each_attempt(from, [&](const Attempt& move) {
      // A move puts at most one piece in its place, so the filter need not see most neighbours.
      const int misplaced = std::popcount(move.result.bits() & ~target_.bits());
      *next = move.result;
      next += int{move.is_legal} & int{misplaced < distance};
    });
    return next;
  });
  return std::span(room).first(filter_({room.data(), end}, distance - 1));
}

void ShortestPaths::answer(Position from, int distance, Path& path) const {
  Neighbours room;
  path.reserve(path.size() + static_cast<std::size_t>(distance));
  for (; distance > 0; --distance) {
    const Position next = find_nearer(from, distance, room).front();
    path.push_back(Move::between(std::exchange(from, next), next));
  }
}

void ShortestPaths::answer(Position from, int distance, BestMoves& best) const {
  Neighbours room;
  best.distance = distance;
  for (const Position next : find_nearer(from, distance, room)) {
    best.moves.push_back(Move::between(from, next));
  }
  std::ranges::sort(best.moves, in_reading_order);
}

Count ShortestPaths::count(Position from, int distance) {
  if (counts_.empty()) counts_.resize(kFirstSlots);
  if (const Slot& slot = counts_[slot_of(from)]; slot.position == from) return slot.count;
  Count sum = distance <= 1 ? 1 : 0;
  if (distance > 1) {
    Neighbours room;
    for (const Position next : find_nearer(from, distance, room)) {
      const Count part = count(next, distance - 1);
      if (sum && (!part || __builtin_add_overflow(*sum, *part, &*sum))) sum.reset();
    }
  }
  remember(from, sum);
  return sum;
}

// The position's slot, or the free one that it would take.
std::size_t ShortestPaths::slot_of(Position position) const {
  for (std::size_t slot = std::hash<Position>()(position);; ++slot) {
    slot &= counts_.size() - 1;
    if (counts_[slot].position == position || counts_[slot].position == Position()) return slot;
  }
}

void ShortestPaths::remember(Position position, Count count) {
  counts_[slot_of(position)] = {position, count};
  if (2 * ++used_slots_ < counts_.size()) return;
  for (const Slot& old : std::exchange(counts_, std::vector<Slot>(2 * counts_.size()))) {
    if (old.position != Position()) counts_[slot_of(old.position)] = old;
  }
}

}  // namespace solitaire
