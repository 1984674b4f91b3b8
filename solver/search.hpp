#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/game/ranking.hpp"
#include "core/game/rules.hpp"
#include "core/system/files.hpp"
#include "solver/projection.hpp"

namespace solitaire {

/// The search for one pair, and the memory that it reuses. Not thread-safe. Positions must
/// belong to the game, and limits must not be negative.
///
/// This is bidirectional A* with averaged estimates (BAE*). Each end expands positions in the order
/// of their key: twice the moves made, plus the projections' estimate of the moves to the other
/// end, minus their estimate of the moves made. A position's two keys add up to twice the length of
/// the best path through it. So once the ends' least open keys add up to more than twice a length,
/// every path that short has been found.
class Search {
 public:
  explicit Search(const Game& game);

  bool reachable(Pair pair, int max_moves);
  std::optional<int> distance(Pair pair, int max_moves);

  /// The same, and until the next search gives each position on a shortest path its distance().
  std::optional<int> label_paths(Pair pair, int max_moves);

  /// The moves to the target. For a position on no shortest path, it may be too large.
  [[nodiscard]] int distance(Position position) const {
    return moves_from(kTarget, ranking_.rank(position));
  }

  /// The positions that all searches so far have expanded: a measure of their cost.
  [[nodiscard]] std::size_t work() const { return work_; }

 private:
  static constexpr std::size_t kStart = 0;
  static constexpr std::size_t kTarget = 1;
  static constexpr int kUnseen = UINT8_MAX;

  // A position that is waiting to be expanded. Its fields are packed into two words, because the
  // processor stalls when it copies a value that has just been written in smaller parts.
  class Visit {
   public:
    Visit() = default;
    Visit(Position position, std::uint64_t rows, std::uint64_t columns, int moves)
        : position_(position),
          rest_(rows | columns << 16 | static_cast<std::uint64_t>(moves) << 32) {}

    [[nodiscard]] Position position() const { return position_; }
    [[nodiscard]] Projection::State rows() const { return rest_ & 0xffff; }
    [[nodiscard]] Projection::State columns() const { return rest_ >> 16 & 0xffff; }
    [[nodiscard]] int moves() const { return static_cast<std::uint8_t>(rest_ >> 32); }

    // 0 until it is set.
    [[nodiscard]] Rank rank() const { return static_cast<Rank>(rest_ >> 40); }
    void set_rank(Rank rank) { rest_ |= std::uint64_t{rank} << 40; }

   private:
    Position position_;
    std::uint64_t rest_ = 0;
  };

  enum class Goal { kAnyPath, kShortestPath, kAllShortestPaths };

  struct End {
    // By state: the projection's distance to the other end, minus its distance to this one.
    std::vector<std::int8_t> row_terms;
    std::vector<std::int8_t> column_terms;
    // The least key that may still be open.
    int key = 0;
    // A bucket queue. A move adds from 0 to 4 to a key, so a ring of eight is enough.
    std::array<std::vector<Visit>, 8> open;

    std::vector<Visit>& bucket(int of_key) { return open[static_cast<std::size_t>(of_key) % 8]; }
  };

  // Stored inverted, so that untouched memory reads as kUnseen.
  [[nodiscard]] int moves_from(std::size_t end, Rank rank) const {
    return kUnseen - marks_.data()[2 * std::size_t{rank} + end];
  }
  void mark(std::size_t end, Rank rank, int moves) {
    marks_.data()[2 * std::size_t{rank} + end] = static_cast<std::uint8_t>(kUnseen - moves);
  }

  [[nodiscard]] Visit visit_of(Position position) const;
  void open_end(std::size_t end, const Visit& origin, const Visit& other);
  std::optional<int> run(Pair pair, int max_moves, Goal goal);
  std::span<Visit> expand(std::size_t end, int bound);
  int record(std::size_t end, std::span<Visit> candidates);

  Rules rules_;
  Ranking ranking_;
  // The first is for the rows and the last for the columns. On a square board they are the same
  // one.
  std::vector<Projection> projections_;
  LazyMemory marks_;
  std::vector<Rank> marked_;
  std::array<End, 2> ends_;
  std::vector<Visit> candidates_;
  std::vector<Position> meetings_;
  std::size_t work_ = 0;
};

}  // namespace solitaire
