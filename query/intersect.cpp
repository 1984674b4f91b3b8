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
Intersector::EntryMatch* Intersector::match_entries(const SetPairs& sets, std::uint32_t pair,
                                                    EntryMatch* next) {
  const OrientedSet& first = sets.first[pair];
  const OrientedSet& second = sets.second[pair];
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
      // Branchless append, here and below: whether a match is kept cannot be predicted.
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
std::span<const Intersector::EntryMatch> Intersector::admit_pairs(const SetPairs& sets,
                                                                  std::size_t& pair,
                                                                  std::size_t wanted) {
  EntryMatch* const first = entries_.data();
  EntryMatch* next = first;
  for (; next < first + wanted && pair < sets.first.size(); ++pair) {
    if (const std::size_t ahead = pair + kPairsAhead; ahead < sets.first.size()) {
      prefetch_whole(sets.first[ahead].keys.bytes());
      prefetch_whole(sets.second[ahead].keys.bytes());
    }
    next = match_entries<Cpu>(sets, static_cast<std::uint32_t>(pair), next);
  }
  return {first, next};
}

// Appends the words that have a cell in common.
template <typename Cpu>
Intersector::Match* Intersector::match_words(const SetPairs& sets,
                                             std::span<const EntryMatch> entries, Match* next) {
  for (const EntryMatch& match : entries) {
    const KeySet::Word first = sets.first[match.pair].keys.word<Cpu>(match.first);
    const KeySet::Word second = sets.second[match.pair].keys.word<Cpu>(match.second);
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
  // The prefetches have a loop of their own, so that more of their TLB misses overlap.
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
  int moves = first_radius_ + second_radius_;
  std::size_t number = match.first.pattern(cell);
  // Most patterns shrink to nothing before they could beat the best meeting so far, and then the
  // second pattern is never decoded.
  const int longest = std::clamp(wants_all_ ? best.moves : best.moves - 1, second_radius_, limit_);
  for (; moves > longest && number != 0; --moves) number = patterns_.read(number).inner();
  if (number == 0) return;
  PatternReader::View first = patterns_.read(number, 0);
  PatternReader::View second = patterns_.read(match.second.pattern(cell), 1);
  Bits256 common{};
  int fewest = limit_ + 1;
  for (; Cpu::intersect(first.keys(), second.keys()); --moves) {
    std::ranges::transform(first.keys(), second.keys(), common.begin(), std::bit_and());
    fewest = moves;
    if (moves <= enough) break;
    if (moves > second_radius_) {
      first = patterns_.read(first.inner(), 0);
    } else {
      second = patterns_.read(second.inner(), 1);
    }
  }
  if (fewest > best.moves || fewest > limit_) return;
  const std::size_t first_code = (match.word * kCellsPerWord + cell) * kKeysPerCell;
  std::vector<Key>& keys = all_keys_[match.pair];
  if (fewest < best.moves) keys.clear();
  for (std::size_t part = 0; part < common.size(); ++part) {
    for (const auto bit : SetBits(common[part])) {
      best = {fewest, Key::from_code(first_code + part * 64 + bit)};
      if (!wants_all_) return;
      keys.push_back(best.key);
    }
  }
}

void Intersector::run(const SetPairs& sets, int limit, Goal goal, std::span<Meeting> meetings) {
  first_radius_ = sets.first_radius;
  second_radius_ = sets.second_radius;
  limit_ = limit;
  wants_all_ = goal == Goal::kAllShortestMeetings;
  if (all_keys_.size() < meetings.size()) all_keys_.resize(meetings.size());
  // A pair is settled by a meeting of at most this many moves.
  const int enough = goal == Goal::kAnyMeeting ? limit : 0;
  if (matches_[1].empty()) {
    const std::size_t room = kMatchesPerRound + sets.first[0].keys.bands() * kWordsPerBand;
    entries_.resize(room);
    trials_.resize(room);
    for (auto& matches : matches_) matches.resize(room);
  }
  std::ranges::fill(meetings, Meeting{limit + 1, Key()});
  for (const auto side : {sets.first, sets.second}) {
    for (const OrientedSet& set : side) prefetch_ends(set.keys.bytes());
  }
  for (const auto side : {sets.first, sets.second}) {
    for (const OrientedSet& set : side.first(std::min(kPairsAhead, side.size()))) {
      prefetch_whole(set.keys.bytes());
    }
  }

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
              Match* const next = match_words<Cpu>(sets, entries, first);
              return finish_trials<Cpu>(open, enough, meetings.data(), next);
            })};
  }
}

}  // namespace solitaire
