#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "query/patterns.hpp"
#include "query/set_table.hpp"

namespace solitaire {

/// A key that two sets share, and the moves that the way through it takes. The second set's centre
/// gets as many of those as the radius allows, and the first's the rest.
struct Meeting {
  int moves = 0;
  /// As the first set stores it.
  Key key;
};

/// Intersects sets, many pairs together and one level at a time, so that their cache misses overlap
/// and few branches depend on the data. For one thread at a time.
class Intersector {
 public:
  explicit Intersector(PatternReader& patterns) : patterns_(patterns) {}

  /// For each two of `sets`, which have this radius: their shortest meeting, or any that takes at
  /// most `enough` moves. If none takes at most `limit`, it has limit + 1.
  void run(std::span<const OrientedSet> sets, int radius, int limit, int enough,
           std::span<Meeting> meetings);

 private:
  // Two words, one from each set of a pair, that cover the same cells. First their entries:
  struct EntryMatch {
    std::uint32_t first;
    std::uint32_t second;
    std::uint32_t word;
    std::uint32_t pair;
  };

  // Then the words themselves, with their common cells that are still to be tried.
  struct alignas(kCacheLine) Match {
    KeySet::Word first;
    KeySet::Word second;
    std::uint64_t untried;
    std::uint32_t word;
    std::uint32_t pair;
  };

  // The patterns in the lowest of those cells, or all keys if they are not decoded yet.
  struct Trial {
    const Bits256* first;
    const Bits256* second;
  };

  template <typename Cpu>
  std::span<const EntryMatch> admit_pairs(std::span<const OrientedSet> sets, std::size_t& pair,
                                          std::size_t wanted);
  template <typename Cpu>
  static EntryMatch* match_entries(const OrientedSet* sets, std::uint32_t pair, EntryMatch* next);
  template <typename Cpu>
  static Match* match_words(const OrientedSet* sets, std::span<const EntryMatch> entries,
                            Match* next);
  void start_trials(std::span<const Match> matches);
  template <typename Cpu>
  Match* finish_trials(std::span<const Match> matches, int enough, Meeting* meetings, Match* next);
  template <typename Cpu>
  void meet(const Match& match, int enough, Meeting& best);

  PatternReader& patterns_;
  int radius_ = 0;
  std::vector<EntryMatch> entries_;
  std::vector<Trial> trials_;
  std::array<std::vector<Match>, 2> matches_;  // For this round and the next.
};

}  // namespace solitaire
