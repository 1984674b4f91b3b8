#include "query/intersect.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace solitaire {
namespace {

// How the second of two sets lies on the first. A symmetry only permutes sectors, so neither set is
// ever re-sorted.
struct Facing {
  // Byte s: the second's sector that lies on the first's sector s.
  std::uint64_t sectors;
  // The same for each word of a band.
  std::array<std::uint8_t, kWordsPerBand> words;
};

// By the two sets' orientations.
constexpr auto kFacings = [] {
  std::array<std::array<Facing, kOrientations>, kOrientations> facings{};
  for (std::uint8_t first = 0; first < kOrientations; ++first) {
    for (std::uint8_t second = 0; second < kOrientations; ++second) {
      const Orientation between = compose(inverse(Orientation{second}), Orientation{first});
      for (std::size_t word = 0; word < kWordsPerBand; ++word) {
        const std::size_t sector = word / kWordsPerSector;
        const std::size_t facing = index_of(compose(between, static_cast<Orientation>(sector)));
        facings[first][second].sectors |= facing << sector * 8;
        facings[first][second].words[word] =
            static_cast<std::uint8_t>(facing * kWordsPerSector + word % kWordsPerSector);
      }
    }
  }
  return facings;
}();

// Enough for cache misses to overlap, and few enough for what they load to stay near.
constexpr std::size_t kMatchesPerRound = 128;
constexpr std::size_t kPairsAhead = 6;

}  // namespace

// Appends the pair's words that have a byte in the same place.
template <typename Cpu>
Intersector::EntryMatch* Intersector::match_entries(const OrientedSet* sets, std::uint32_t pair,
                                                    EntryMatch* next) {
  const OrientedSet& first = sets[std::size_t{2} * pair];
  const OrientedSet& second = sets[std::size_t{2} * pair + 1];
  const Facing& facing = kFacings[index_of(first.orientation)][index_of(second.orientation)];
  KeySet::Entries our_entries = first.keys.entries();
  KeySet::Entries their_entries = second.keys.entries();
  for (std::size_t band = 0; band < first.keys.bands(); ++band) {
    const std::uint64_t ours = first.keys.root(band);
    const std::uint64_t theirs = second.keys.root(band);
    for (const auto place : SetBits(ours & Cpu::shuffle_bytes(theirs, facing.sectors))) {
      const std::uint32_t our_entry = our_entries[count_bits_below(ours, place)];
      const std::uint32_t their_entry =
          their_entries[count_bits_below(theirs, facing.words[place])];
      // Branchless append, here and below: which will be kept cannot be predicted.
      *next = {our_entry, their_entry, static_cast<std::uint32_t>(band * kWordsPerBand + place),
               pair};
      next += (our_entry & their_entry & 0xFF) != 0;
    }
    our_entries.skip(count_bits(ours));
    their_entries.skip(count_bits(theirs));
  }
  return next;
}

// Takes pairs from number `pair` on, until they have given `wanted` matches.
template <typename Cpu>
std::span<const Intersector::EntryMatch> Intersector::admit_pairs(std::span<const OrientedSet> sets,
                                                                  std::size_t& pair,
                                                                  std::size_t wanted) {
  EntryMatch* const first = entries_.data();
  EntryMatch* next = first;
  for (; next < first + wanted && 2 * pair < sets.size(); ++pair) {
    if (const std::size_t ahead = 2 * (pair + kPairsAhead); ahead < sets.size()) {
      prefetch_whole(sets[ahead].keys.bytes());
      prefetch_whole(sets[ahead + 1].keys.bytes());
    }
    next = match_entries<Cpu>(sets.data(), static_cast<std::uint32_t>(pair), next);
  }
  return {first, next};
}

// Appends those that have a cell in common.
template <typename Cpu>
Intersector::Match* Intersector::match_words(const OrientedSet* sets,
                                             std::span<const EntryMatch> entries, Match* next) {
  for (const EntryMatch& match : entries) {
    const OrientedSet* pair = &sets[std::size_t{2} * match.pair];
    const KeySet::Word first = pair[0].keys.word<Cpu>(match.first);
    const KeySet::Word second = pair[1].keys.word<Cpu>(match.second);
    *next = {first, second, first.cells & second.cells, match.word, match.pair};
    next += (first.cells & second.cells) != 0;
  }
  return next;
}

void Intersector::start_trials(std::span<const Match> matches) {
  const PatternReader::Index index = patterns_.index();
  Trial* next = trials_.data();
  for (const Match& match : matches) {
    const std::size_t cell = lowest_bit(match.untried);
    *next++ = {index.keys_or_all(match.first.pattern(cell)),
               index.keys_or_all(match.second.pattern(cell))};
  }
  // In a loop of their own, more of the misses in the processor's page tables overlap.
#pragma GCC unroll 4
  for (const Trial& trial : std::span(trials_.data(), next)) {
    prefetch(trial.first);
    prefetch(trial.second);
  }
  if (!patterns_.is_warming_up()) return;
  for (const Match& match : matches) {
    patterns_.prefetch_frame(match.first.pattern(lowest_bit(match.untried)));
    patterns_.prefetch_frame(match.second.pattern(lowest_bit(match.untried)));
  }
}

// Appends the matches that have cells left, unless their pair is settled.
template <typename Cpu>
Intersector::Match* Intersector::finish_trials(std::span<const Match> matches, int enough,
                                               Meeting* meetings, Match* next) {
  const Trial* trial = trials_.data();
  for (const Match& match : matches) {
    Meeting& best = meetings[match.pair];
    if (Cpu::intersect(*trial->first, *trial->second)) [[unlikely]] {
      if (best.moves > enough) meet<Cpu>(match, enough, best);
    }
    ++trial;
    const std::uint64_t untried = match.untried & (match.untried - 1);
    *next = match;
    next->untried = untried;
    next += (untried != 0) & (best.moves > enough);
  }
  return next;
}

// Shrinks the first pattern a move at a time, and then the second, for as long as they meet.
template <typename Cpu>
void Intersector::meet(const Match& match, int enough, Meeting& best) {
  const std::size_t cell = lowest_bit(match.untried);
  PatternReader::View first = patterns_.read(match.first.pattern(cell), 0);
  PatternReader::View second = patterns_.read(match.second.pattern(cell), 1);
  for (int moves = 2 * radius_; Cpu::intersect(first.keys(), second.keys()); --moves) {
    if (moves < best.moves) {
      std::size_t offset = 0;
      for (std::size_t part = 0; part < first.keys().size(); ++part) {
        const std::uint64_t common = first.keys()[part] & second.keys()[part];
        offset = common != 0 ? part * 64 + lowest_bit(common) : offset;
      }
      const std::size_t number = match.word * kCellsPerWord + cell;
      best = {moves, Key::from_code(number * kKeysPerCell + offset)};
      if (moves <= enough) return;
    }
    if (moves > radius_) {
      first = patterns_.read(first.inner(), 0);
    } else {
      second = patterns_.read(second.inner(), 1);
    }
  }
}

void Intersector::run(std::span<const OrientedSet> sets, int radius, int limit, int enough,
                      std::span<Meeting> meetings) {
  radius_ = radius;
  if (matches_[1].empty()) {
    const std::size_t room = kMatchesPerRound + sets[0].keys.bands() * kWordsPerBand;
    entries_.resize(room);
    trials_.resize(room);
    for (auto& matches : matches_) matches.resize(room);
  }
  std::ranges::fill(meetings, Meeting{limit + 1, Key()});
  for (const OrientedSet& set : sets) prefetch_ends(set.keys.bytes());
  for (const OrientedSet& set : sets.first(std::min(2 * kPairsAhead, sets.size())))
    prefetch_whole(set.keys.bytes());

  // Each round tries one cell of every match. New pairs join while its patterns are on their way.
  std::size_t pair = 0;
  std::span<const Match> open;
  for (std::size_t round = 0; pair < meetings.size() || !open.empty(); ++round) {
    Match* const first = matches_[round % 2].data();
    const std::size_t wanted = kMatchesPerRound - std::min(kMatchesPerRound, open.size());
    run_kernel([&] { start_trials(open); });
    const auto entries =
        run_kernel([&]<typename Cpu>(Cpu) { return admit_pairs<Cpu>(sets, pair, wanted); });
    open = {first, run_kernel([&]<typename Cpu>(Cpu) {
              Match* const next = match_words<Cpu>(sets.data(), entries, first);
              return finish_trials<Cpu>(open, enough, meetings.data(), next);
            })};
  }
}

}  // namespace solitaire
