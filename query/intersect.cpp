#include "query/intersect.hpp"

#include <algorithm>
#include <array>

namespace solitaire {
namespace {

// A symmetry only permutes sectors, so neither set is ever re-sorted. [first][second] is for sets
// seen in those orientations: byte s is the second's sector that lies on the first's sector s.
constexpr auto kFacingSectors = [] {
  std::array<std::array<std::uint64_t, kOrientations>, kOrientations> sectors{};
  for (std::uint8_t first = 0; first < kOrientations; ++first) {
    for (std::uint8_t second = 0; second < kOrientations; ++second) {
      const Orientation between = compose(inverse(Orientation{second}), Orientation{first});
      for (std::uint8_t sector = 0; sector < kOrientations; ++sector) {
        sectors[first][second] |= index_of(compose(between, Orientation{sector})) << sector * 8;
      }
    }
  }
  return sectors;
}();

// Enough for cache misses to overlap, and few enough for what they load to stay near.
constexpr std::size_t kMatchesPerPass = 256;

}  // namespace

// Appends, after `count` others, the pair's words that have a byte in the same place.
template <typename Cpu>
std::size_t Intersector::match_entries(std::span<const OrientedSet> sets, std::size_t pair,
                                       std::size_t count) {
  const KeySet first = sets[2 * pair].keys;
  const KeySet second = sets[2 * pair + 1].keys;
  const std::uint64_t facing = kFacingSectors[index_of(sets[2 * pair].orientation)]
                                             [index_of(sets[2 * pair + 1].orientation)];
  EntryMatch* next = entries_.data() + count;
  std::size_t first_before = 0;
  std::size_t second_before = 0;
  for (std::size_t band = 0; band < first.bands(); ++band) {
    const std::uint64_t ours = first.root(band);
    const std::uint64_t theirs = second.root(band);
    for (const auto place : SetBits(ours & Cpu::shuffle_bytes(theirs, facing))) {
      const std::size_t facing_place = (facing >> (place & 0x38) & 7) * 8 + place % 8;
      const std::uint64_t our_entry = first.entry(first_before + count_bits_below(ours, place));
      const std::uint64_t their_entry =
          second.entry(second_before + count_bits_below(theirs, facing_place));
      // Branchless append, here and below: which will match cannot be predicted.
      *next = {our_entry, their_entry, static_cast<std::uint32_t>(pair),
               static_cast<std::uint32_t>(band * kWordsPerBand + place)};
      next += (our_entry & their_entry & 0xFF) != 0;
    }
    first_before += count_bits(ours);
    second_before += count_bits(theirs);
  }
  return static_cast<std::size_t>(next - entries_.data());
}

// Keeps the words that have a cell in common, and returns their number.
template <typename Cpu>
std::size_t Intersector::match_words(std::span<const OrientedSet> sets, std::size_t count) {
  constexpr std::size_t kLead = 32;
  std::array<std::array<const std::uint8_t*, 2>, kLead> bodies;
  std::size_t kept = 0;
  const auto prepare = [&](std::size_t index) {
    const EntryMatch& match = entries_[index];
    const OrientedSet* pair = &sets[std::size_t{2} * match.pair];
    bodies[index % kLead] = {pair[0].keys.body(match.first), pair[1].keys.body(match.second)};
    for (const std::uint8_t* body : bodies[index % kLead]) prefetch(body);
  };
  for_each_prepared(count, kLead, prepare, [&](std::size_t index) {
    const EntryMatch match = entries_[index];
    const KeySet::Word first = KeySet::word<Cpu>(match.first, bodies[index % kLead][0]);
    const KeySet::Word second = KeySet::word<Cpu>(match.second, bodies[index % kLead][1]);
    words_[kept] = {first, second, first.cells & second.cells, match.pair, match.word};
    cells_[kept].match = static_cast<std::uint32_t>(kept);
    kept += (first.cells & second.cells) != 0;
  });
  return kept;
}

// Each round tries one more cell of every word whose pair is still open.
template <typename Cpu>
void Intersector::match_cells(std::size_t count, int enough, std::span<Meeting> meetings) {
  while (count > 0) {
    for (CellMatch& cell : std::span(cells_).first(count)) {
      const WordMatch& match = words_[cell.match];
      cell.first = match.first.pattern(lowest_bit(match.untried));
      cell.second = match.second.pattern(lowest_bit(match.untried));
      patterns_.prefetch(cell.first);
      patterns_.prefetch(cell.second);
    }
    for (const CellMatch cell : std::span(cells_).first(std::exchange(count, 0))) {
      WordMatch& match = words_[cell.match];
      Meeting& best = meetings[match.pair];
      if (best.moves <= enough) continue;
      meet<Cpu>(cell, enough, best);
      match.untried &= match.untried - 1;
      cells_[count].match = cell.match;
      count += match.untried != 0;
    }
  }
}

// Shrinks the first pattern a move at a time, and then the second, for as long as they meet.
template <typename Cpu>
void Intersector::meet(CellMatch cell, int enough, Meeting& best) {
  PatternReader::View first = patterns_.read(cell.first, 0);
  PatternReader::View second = patterns_.read(cell.second, 1);
  for (int moves = 2 * radius_; Cpu::intersect(first.keys(), second.keys()); --moves) {
    if (moves < best.moves) {
      const WordMatch& match = words_[cell.match];
      std::size_t code = (match.word * kCellsPerWord + lowest_bit(match.untried)) * kKeysPerCell;
      std::size_t offset = 0;
      for (std::size_t part = 0; part < first.keys().size(); ++part) {
        const std::uint64_t common = first.keys()[part] & second.keys()[part];
        offset = common != 0 ? part * 64 + lowest_bit(common) : offset;
      }
      best = {moves, Key::from_code(code + offset)};
      if (moves <= enough) return;
    }
    if (moves > radius_) {
      first = patterns_.read(first.inner(), 0);
    } else {
      second = patterns_.read(second.inner(), 1);
    }
  }
}

void Intersector::run(std::span<const OrientedSet> sets, int limit, int enough,
                      std::span<Meeting> meetings) {
  if (entries_.empty()) {
    const std::size_t room = kMatchesPerPass + sets[0].keys.bands() * kWordsPerBand;
    cells_.resize(room);
    words_.resize(room);
    entries_.resize(room);
  }
  std::ranges::fill(meetings, Meeting{limit + 1, Key()});
  run_kernel([&]<typename Cpu>(Cpu) {
    std::size_t count = 0;
    const auto prepare = [&](std::size_t pair) {
      prefetch(sets[2 * pair].keys.bytes().data(), 3);
      prefetch(sets[2 * pair + 1].keys.bytes().data(), 3);
    };
    for_each_prepared(meetings.size(), 16, prepare, [&](std::size_t pair) {
      count = match_entries<Cpu>(sets, pair, count);
      if (count < kMatchesPerPass && pair + 1 < meetings.size()) return;
      match_cells<Cpu>(match_words<Cpu>(sets, std::exchange(count, 0)), enough, meetings);
    });
  });
}

}  // namespace solitaire
