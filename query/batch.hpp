#pragma once

#include <span>
#include <vector>

#include "core/game/shortest_paths.hpp"
#include "query/intersect.hpp"
#include "query/set_file.hpp"

namespace solitaire {

/// Answers batches of pairs, and holds the memory for that. Not thread-safe.
class BatchRunner {
 public:
  BatchRunner(const SetFile& file, PatternCache& cache)
      : file_(file), patterns_(cache), intersector_(patterns_) {}

  void answer(std::span<const Pair> pairs, AnswerSpan answers, int max_moves);

  /// The keys within `moves` of the position that has the key `centre`.
  std::vector<Key> within(Key centre, int moves);

 private:
  // The starts, or the targets, of the pairs that are being answered.
  struct Side {
    /// Finds the set of each key.
    void load(const SetTable& table);

    int radius = 0;
    std::vector<Position> positions;
    std::vector<Key> keys;
    std::vector<OrientedSet> sets;
    Bytes copies;
  };

  struct LookUp {
    Key key;
    std::size_t pattern;
  };

  template <typename Answer>
  void answer_all(std::span<const Pair> pairs, std::span<Answer> answers, int max_moves);
  void find_meetings(std::span<const Pair> pairs, int max_moves, Intersector::Goal goal);
  template <typename Cpu>
  int depth_in(const Side& side, std::size_t pair, Key key);

  template <typename Cpu>
  std::size_t keep_within(const Side& side, std::size_t pair, std::span<Edge> edges, int moves);
  ShortestPaths paths_to(const Side& side, std::size_t pair);
  [[nodiscard]] int moves_to_midpoint(std::size_t pair) const;
  [[nodiscard]] Position midpoint(std::size_t pair, Key key) const;
  [[nodiscard]] std::vector<Position> find_midpoints(std::size_t pair) const;
  void find(std::size_t pair, int& distance) const;
  void find(std::size_t pair, Path& path);
  void find(std::size_t pair, BestMoves& best);
  void find(std::size_t pair, PathCount& count);

  const SetFile& file_;
  PatternReader patterns_;
  Intersector intersector_;
  Side starts_;
  Side targets_;
  std::vector<Meeting> meetings_;
  std::vector<LookUp> look_ups_;
};

}  // namespace solitaire
