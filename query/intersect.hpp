#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "query/patterns.hpp"
#include "query/set_table.hpp"

namespace solitaire {

/// A key that two sets share, and the number of moves from one set's centre to the other's through
/// that key. As many of those moves as its radius allows are in the second set.
struct Meeting {
  int moves = 0;
  /// As the first set stores it.
  Key key;
};

/// The sets of many pairs: the first of each, and the second.
struct SetPairs {
  std::span<const OrientedSet> first;
  std::span<const OrientedSet> second;
  int first_radius;
  int second_radius;
};

/// Intersects sets, many pairs together and one level at a time, so that their cache misses overlap
/// and few branches depend on the data. Not thread-safe.
class Intersector {
 public:
  explicit Intersector(PatternReader& patterns) : patterns_(patterns) {}

  enum class Goal { kAnyMeeting, kShortestMeeting, kAllShortestMeetings };

  /// Finds a meeting of at most `limit` moves for each pair, or else one of limit + 1. The limit is
  /// over the second radius, and at most the sum of both.
  void run(const SetPairs& sets, int limit, Goal goal, std::span<Meeting> meetings);

  /// After kAllShortestMeetings: the key of every shortest meeting of a pair, in any order.
  [[nodiscard]] std::span<const Key> all_keys(std::size_t pair) const { return all_keys_[pair]; }

 private:
  // The entries of two words, one from each set of a pair, that cover the same cells.
  struct EntryMatch {
    std::uint32_t first;
    std::uint32_t second;
    std::uint32_t word;
    std::uint32_t pair;
  };

  // Two such words, with those of their common cells that are still to be tried.
  struct alignas(kCacheLine) Match {
    KeySet::Word first;
    KeySet::Word second;
    std::uint64_t untried;
    std::uint32_t word;
    std::uint32_t pair;
  };

  // The two patterns of a match's next cell. One that is not decoded yet stands as all keys.
  struct Trial {
    const Bits256* first;
    const Bits256* second;
  };

  template <typename Cpu>
  std::span<const EntryMatch> admit_pairs(const SetPairs& sets, std::size_t& pair,
                                          std::size_t wanted);
  template <typename Cpu>
  static EntryMatch* match_entries(const SetPairs& sets, std::uint32_t pair, EntryMatch* next);
  template <typename Cpu>
  static Match* match_words(const SetPairs& sets, std::span<const EntryMatch> entries, Match* next);
  void start_trials(std::span<const Match> matches);
  template <typename Cpu>
  Match* finish_trials(std::span<const Match> matches, int enough, Meeting* meetings, Match* next);
  template <typename Cpu>
  void meet(const Match& match, int enough, Meeting& best);

  PatternReader& patterns_;
  int first_radius_ = 0;
  int second_radius_ = 0;
  int limit_ = 0;
  std::vector<std::vector<Key>> all_keys_;  // By pair, if they are wanted.
  bool wants_all_ = false;
  std::vector<EntryMatch> entries_;
  std::vector<Trial> trials_;
  std::array<std::vector<Match>, 2> matches_;  // For this round and the next.
};

}  // namespace solitaire
