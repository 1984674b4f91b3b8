#include "solver/grouping.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <ranges>

namespace solitaire {
namespace {

// Counts positions in hashed slots. A collision can only make a count too large.
class Tally {
 public:
  explicit Tally(std::size_t additions) : slots_(std::bit_ceil(additions / 2 + 2)) {}

  std::uint32_t& operator[](Position position) {
    // Fibonacci hashing.
    return slots_[position.bits() * 0x9e3779b97f4a7c15 >> (64 - std::countr_zero(slots_.size()))];
  }

 private:
  std::vector<std::uint32_t> slots_;
};

struct Member {
  Position hub;
  std::size_t index;
};

void add_groups(std::vector<Member>& members, bool hubs_are_starts, std::size_t most_hubs,
                Grouping& grouping) {
  std::ranges::sort(members, {}, [](const Member& member) { return member.hub.bits(); });
  Group* group = nullptr;
  const auto same_hub = [](const Member& one, const Member& other) { return one.hub == other.hub; };
  for (const auto run : std::views::chunk_by(members, same_hub)) {
    std::vector<std::size_t>* indexes = &grouping.others;
    if (run.size() >= kLeastPairsPerHub) {
      if (group == nullptr || group->hubs == most_hubs) group = &grouping.groups.emplace_back();
      group->hubs_are_starts = hubs_are_starts;
      ++group->hubs;
      indexes = &group->indexes;
    }
    for (const Member& member : run) indexes->push_back(member.index);
  }
}

}  // namespace

Grouping group_pairs(std::span<const Pair> pairs, HubLimits limits) {
  Tally starts(pairs.size());
  Tally targets(pairs.size());
  for (const Pair pair : pairs) {
    ++starts[pair.from];
    ++targets[pair.to];
  }
  Grouping grouping;
  std::vector<Member> by_start;
  std::vector<Member> by_target;
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    const auto [from, to] = pairs[index];
    if (std::max(starts[from], targets[to]) < kLeastPairsPerHub) {
      grouping.others.push_back(index);
    } else if (starts[from] > targets[to] + targets[to] / 4) {
      // In a square matrix the two counts are nearly equal. The margin makes all of its pairs
      // choose the same end.
      by_start.push_back({from, index});
    } else {
      by_target.push_back({to, index});
    }
  }
  add_groups(by_start, true, limits.starts, grouping);
  add_groups(by_target, false, limits.targets, grouping);
  return grouping;
}

}  // namespace solitaire
