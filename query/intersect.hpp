#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "query/patterns.hpp"
#include "query/set_file.hpp"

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
  Intersector(PatternReader& patterns, int radius) : patterns_(patterns), radius_(radius) {}

  /// For each two of `sets`: their shortest meeting, or any that takes at most `enough` moves. If
  /// none takes at most `limit`, it has limit + 1.
  void run(std::span<const OrientedSet> sets, int limit, int enough, std::span<Meeting> meetings);

 private:
  // Two words, one from each set of a pair, that cover the same cells. First their entries:
  struct EntryMatch {
    std::uint64_t first;
    std::uint64_t second;
    std::uint32_t pair;
    std::uint32_t word;
  };

  // Then the words themselves, with the common cells that are still to be tried.
  struct WordMatch {
    KeySet::Word first;
    KeySet::Word second;
    std::uint64_t untried;
    std::uint32_t pair;
    std::uint32_t word;
  };

  // Then the patterns of one of those cells.
  struct CellMatch {
    PatternNumber first;
    PatternNumber second;
    std::uint32_t match;
  };

  template <typename Cpu>
  std::size_t match_entries(std::span<const OrientedSet> sets, std::size_t pair, std::size_t count);
  template <typename Cpu>
  std::size_t match_words(std::span<const OrientedSet> sets, std::size_t count);
  template <typename Cpu>
  void match_cells(std::size_t count, int enough, std::span<Meeting> meetings);
  template <typename Cpu>
  void meet(CellMatch cell, int enough, Meeting& best);

  PatternReader& patterns_;
  int radius_;
  std::vector<EntryMatch> entries_;
  std::vector<WordMatch> words_;
  std::vector<CellMatch> cells_;
};

}  // namespace solitaire
