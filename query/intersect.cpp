#include "query/intersect.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "core/system/cpu.hpp"

namespace solitaire {
namespace {

// A symmetry only permutes sectors, so neither set is ever re-sorted: seen in orientation `turn`,
// a set's sector `seen` is its stored sector [turn][seen].
constexpr auto kStoredSector = [] {
  std::array<std::array<std::uint8_t, kOrientations>, kOrientations> sectors{};
  for (std::uint8_t turn = 0; turn < kOrientations; ++turn) {
    for (std::uint8_t seen = 0; seen < kOrientations; ++seen) {
      sectors[turn][seen] =
          static_cast<std::uint8_t>(compose(inverse(Orientation{turn}), Orientation{seen}));
    }
  }
  return sectors;
}();

// How far prefetching runs ahead, at every level.
constexpr std::size_t kLead = 24;

// Two nodes, one from each set of a pair, that cover the same keys and have a child in one place.
template <typename Nodes>
struct Match {
  Nodes first;
  Nodes second;
  Key least_key;
  std::uint32_t pair = 0;
};

// The places where both have a child, and the first words of those children share a bit.
template <typename Word, typename Nodes>
std::uint64_t overlap(Nodes first, Nodes second) {
  std::uint64_t places = 0;
  for (const auto place : SetBits(first.present & second.present)) {
    const bool shared = (load<Word>(first.at(place)) & load<Word>(second.at(place))) != 0;
    places |= std::uint64_t{shared} << place;
  }
  return places;
}

std::span<const Match<BranchNodes>> match_roots(TrieShape shape, std::span<const SetPair> pairs) {
  thread_local std::vector<Match<BranchNodes>> space;
  if (space.size() < pairs.size() * shape.roots()) space.resize(pairs.size() * shape.roots());
  auto* next = space.data();
  const std::size_t stride = shape.roots_a_sector();
  const std::size_t lines = divide_up(shape.roots() * kNodeBytes, kCacheLine);
  const auto prepare = [&](std::size_t pair) {
    prefetch(pairs[pair].first.keys.start(), lines);
    prefetch(pairs[pair].second.keys.start(), lines);
  };
  for_each_prepared(pairs.size(), kLead, prepare, [&](std::size_t pair) {
    const auto [first, second] = pairs[pair];
    const auto& first_sectors = kStoredSector[index_of(first.orientation)];
    const auto& second_sectors = kStoredSector[index_of(second.orientation)];
    for (std::size_t root = 0; root < stride; ++root) {
      for (std::uint8_t seen = 0; seen < kOrientations; ++seen) {
        const BranchNodes ours = first.keys.root(first_sectors[seen] * stride + root);
        const BranchNodes theirs = second.keys.root(second_sectors[seen] * stride + root);
        // Which roots match cannot be predicted, so each is written first and kept after.
        *next = {ours, theirs, Key(Orientation{seen}, static_cast<ClassNumber>(root * kRootSpan)),
                 static_cast<std::uint32_t>(pair)};
        next += (ours.present & theirs.present) != 0;
      }
    }
  });
  return {space.data(), next};
}

std::span<const Match<LeafMasks>> match_branches(std::span<const Match<BranchNodes>> roots) {
  constexpr std::size_t kLinesARoot = 5;
  thread_local std::vector<Match<LeafMasks>> space;
  auto& matches = space;
  matches.clear();
  const auto prepare = [&](std::size_t index) {
    const auto& root = roots[index];
    const std::uint64_t shared = root.first.present & root.second.present;
    for (const BranchNodes& nodes : {root.first, root.second}) {
      const std::uint8_t* low = nodes.at(lowest_bit(shared));
      const std::uint8_t* high = nodes.at(highest_bit(shared)) + kNodeBytes - 1;
      // A fixed count with repeats costs less than a loop of unpredictable length.
      for (std::size_t line = 0; line < kLinesARoot; ++line)
        prefetch(std::min(low + line * kCacheLine, high));
    }
  };
  for_each_prepared(roots.size(), kLead, prepare, [&](std::size_t index) {
    const auto root = roots[index];
    for (const auto place : SetBits(overlap<std::uint64_t>(root.first, root.second))) {
      matches.push_back({read_node<LeafMasks>(root.first.at(place)),
                         read_node<LeafMasks>(root.second.at(place)),
                         root.least_key.plus(place * kBranchSpan), root.pair});
    }
  });
  return matches;
}

Key common_key(const Match<LeafMasks>& branch) {
  for (const auto leaf : SetBits(overlap<std::uint8_t>(branch.first, branch.second))) {
    const LeafBytes first = read_leaf(branch.first, leaf);
    const LeafBytes second = read_leaf(branch.second, leaf);
    if (const std::uint64_t bytes = overlap<std::uint8_t>(first, second); bytes != 0) {
      const std::size_t byte = lowest_bit(bytes);
      const std::size_t bit = lowest_bit(*first.at(byte) & *second.at(byte));
      return branch.least_key.plus(leaf * kLeafSpan + byte * 8 + bit);
    }
  }
  return Key::none();
}

void match_leaves(std::span<const Match<LeafMasks>> branches, std::span<Key> common) {
  constexpr std::size_t kLinesARun = 3;
  const auto prepare = [&](std::size_t index) {
    prefetch(branches[index].first.first, kLinesARun);
    prefetch(branches[index].second.first, kLinesARun);
  };
  for_each_prepared(branches.size(), kLead, prepare, [&](std::size_t index) {
    Key& found = common[branches[index].pair];
    if (found == Key::none()) found = common_key(branches[index]);
  });
}

}  // namespace

void intersect(TrieShape shape, std::span<const SetPair> pairs, std::span<Key> common) {
  std::ranges::fill(common, Key::none());
  run_kernel([&] { match_leaves(match_branches(match_roots(shape, pairs)), common); });
}

}  // namespace solitaire
