// The game as a graph of positions, and breadth-first search over it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/game/ranking.hpp"
#include "core/game/rules.hpp"
#include "core/system/cpu.hpp"
#include "core/system/files.hpp"

namespace solitaire {

/// Works out a position's moves whenever they are asked for, so it costs nothing to make.
class RuleGraph {
 public:
  using Node = Position;

  explicit RuleGraph(const Game& game)
      : size_(game.position_count()), rules_(game), ranking_(game) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Rank index(Position position) const { return ranking_.rank(position); }

  template <typename Visit>
  void for_each_neighbour(Position position, Visit visit) const {
    rules_.for_each_neighbour(position, visit);
  }

 private:
  std::size_t size_;
  Rules rules_;
  Ranking ranking_;
};

/// Lists every move of a game once, which makes many searches faster.
class MoveGraph {
 public:
  using Node = Rank;

  explicit MoveGraph(const Game& game) : ranking_(game), positions_(all_positions(game)) {
    const Rules rules(game);
    starts_.reserve(size() + 1);
    neighbours_.reserve(size() * most_moves(game));
    starts_.push_back(0);
    for (const Position from : positions_) {
      rules.for_each_neighbour(from, [&](Position to) { neighbours_.push_back(rank(to)); });
      starts_.push_back(static_cast<std::uint32_t>(neighbours_.size()));
    }
  }

  [[nodiscard]] std::size_t size() const { return positions_.size(); }
  [[nodiscard]] Rank rank(Position position) const { return ranking_.rank(position); }
  [[nodiscard]] Position position(Rank rank) const { return positions_[rank]; }

  [[nodiscard]] std::span<const Rank> neighbours(Rank rank) const {
    return {neighbours_.data() + starts_[rank], neighbours_.data() + starts_[rank + 1]};
  }

  static Rank index(Rank rank) { return rank; }

  template <typename Visit>
  void for_each_neighbour(Rank rank, Visit visit) const {
    for (const Rank next : neighbours(rank)) visit(next);
  }

 private:
  Ranking ranking_;
  std::vector<Position> positions_;
  std::vector<std::uint32_t> starts_;
  std::vector<Rank> neighbours_;
};

/// Breadth-first search from one position, over a MoveGraph or a RuleGraph. It costs little more
/// than the positions that it reaches, and can be reused. Not thread-safe.
template <typename Graph>
class BreadthFirstSearch {
 public:
  using Node = Graph::Node;

  static constexpr int kUnreached = UINT8_MAX;

  explicit BreadthFirstSearch(const Graph& graph)
      : graph_(graph), marks_(graph.size()), queue_((graph.size() + 1) * sizeof(Node)) {}

  void run(Node start, int max_moves = kUnreached - 1) {
    run_kernel([&] {
      std::uint8_t* const marks = marks_.data();
      for (const Node node : within(farthest())) marks[graph_.index(node)] = 0;
      marks[graph_.index(start)] = kUnreached;
      queue()[0] = start;
      ends_ = {1};
      for (int moves = 1; moves <= max_moves; ++moves) {
        Node* next = queue() + ends_.back();
        for (const Node from : at(moves - 1)) {
          graph_.for_each_neighbour(from, [&](Node to) {
            // Branchless append: whether a position is new cannot be predicted.
            std::uint8_t& mark = marks[graph_.index(to)];
            const std::uint8_t known = mark;
            mark = std::max(known, static_cast<std::uint8_t>(kUnreached - moves));
            *next = to;
            next += known == 0;
          });
        }
        if (next == queue() + ends_.back()) break;
        ends_.push_back(static_cast<std::size_t>(next - queue()));
      }
    });
  }

  [[nodiscard]] int distance(Node node) const {
    return kUnreached - marks_.data()[graph_.index(node)];
  }

  /// The greatest distance that the search reached.
  [[nodiscard]] int farthest() const { return static_cast<int>(ends_.size()) - 1; }

  /// In the order in which the search found them, so nearest first.
  [[nodiscard]] std::span<const Node> within(int moves) const {
    return {queue(), ends_[static_cast<std::size_t>(std::min(moves, farthest()))]};
  }

  [[nodiscard]] std::span<const Node> at(int moves) const {
    return within(moves).subspan(moves == 0 ? 0 : within(moves - 1).size());
  }

 private:
  [[nodiscard]] Node* queue() const { return reinterpret_cast<Node*>(queue_.data()); }

  const Graph& graph_;
  // By rank: kUnreached minus the distance, so that untouched memory reads as unreached.
  LazyMemory marks_;
  LazyMemory queue_;
  std::vector<std::size_t> ends_{0};  // By distance: where its positions end in the queue.
};

using Sweep = BreadthFirstSearch<MoveGraph>;

}  // namespace solitaire
