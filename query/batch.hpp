#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "core/game/rules.hpp"
#include "query/intersect.hpp"
#include "query/set_file.hpp"

namespace solitaire {

/// Answers batches of pairs, and holds the memory for that. For one thread at a time.
class BatchRunner {
 public:
  BatchRunner(const SetFile& file, PatternCache& cache)
      : file_(file), patterns_(cache), intersector_(patterns_) {}

  /// `Answer` is bool, or an optional int or Path.
  template <typename Answer>
  void answer(std::span<const Pair> pairs, int max_moves, std::span<Answer> answers);

  /// The keys within `moves` of the position that has the key `centre`.
  std::vector<Key> within(Key centre, int moves);

 private:
  void load_window(const SetTable& table, std::span<const Pair> pairs);
  template <typename Cpu>
  int depth_in(std::size_t end, Key key);
  void look_up_centres();
  Path read_path(std::size_t pair);
  template <typename Visit>
  void walk_to_centre(std::size_t end, Position from, int moves, Visit visit);

  const SetFile& file_;
  PatternReader patterns_;
  Intersector intersector_;
  std::optional<Rules> rules_;
  // Each move needs a piece and an empty square, and there are at most 32 of one or the other.
  std::array<Position, kDirections.size() * 32 + 1> neighbours_;
  Bytes copies_;
  // Of the pairs whose sets are at hand: their radius, the two ends of each in turn, and its
  // result.
  int radius_ = 0;
  std::vector<Position> positions_;
  std::vector<Key> keys_;
  std::vector<OrientedSet> sets_;
  std::vector<Meeting> meetings_;
};

}  // namespace solitaire
