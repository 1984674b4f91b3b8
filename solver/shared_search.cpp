// Answers many pairs that have a common end by searching from that end, their hub.
#include <algorithm>
#include <ranges>
#include <utility>

#include "solver/batch.hpp"
#include "solver/multi_source.hpp"

namespace solitaire {
namespace {

// Up to this many searches cost less than listing the game's moves for a multi-source search.
constexpr std::size_t kMostSingleSources = 3;

// This bounds the memory that best moves take.
constexpr std::size_t kNeighboursPerSlice = 1UZ << 20;

using Distances = std::vector<std::optional<int>>;

class SharedSearch {
 public:
  SharedSearch(Workspace& workspace, std::span<const Pair> batch, const Group& group, int max_moves)
      : workspace_(workspace),
        game_(workspace.game()),
        batch_(batch),
        group_(group),
        max_moves_(max_moves),
        graph_(game_),
        search_(graph_) {
    pairs_.reserve(group.indexes.size());
    for (const std::size_t index : group.indexes) {
      const auto [from, to] = batch[index];
      pairs_.push_back(group.hubs_are_starts ? Pair{to, from} : Pair{from, to});
    }
  }

  // For verdicts and distances.
  template <typename Answer>
  void answer(std::span<Answer> answers) {
    const Distances distances = find_distances();
    for (std::size_t at = 0; at < pairs_.size(); ++at) {
      answers[group_.indexes[at]] = static_cast<Answer>(distances[at]);
    }
  }

  // A move is best if it leaves a pair that is one move nearer. Those pairs share searches too.
  void answer(std::span<std::optional<BestMoves>> answers) {
    if (!group_.hubs_are_starts && group_.hubs == 1) return follow_paths_to_hub(answers);
    const Distances distances = find_distances();
    std::vector<Pair> rests;
    std::vector<std::size_t> origins;  // For each of the rests, the pair that it comes from.
    for (std::size_t at = 0; at < pairs_.size(); ++at) {
      const std::size_t index = group_.indexes[at];
      answers[index] = distances[at].transform([](int moves) { return BestMoves{moves, {}}; });
      if (distances[at] > 0) {
        graph_.for_each_neighbour(batch_[index].from, [&](Position next) {
          rests.push_back({next, batch_[index].to});
          origins.push_back(index);
        });
      }
      if (rests.size() < kNeighboursPerSlice && at + 1 < pairs_.size()) continue;
      Distances left(rests.size());
      search_batch(workspace_, rests, left, std::max(0, max_moves_ - 1), 1);
      for (std::size_t rest = 0; rest < rests.size(); ++rest) {
        BestMoves& best = *answers[origins[rest]];
        if (left[rest] != best.distance - 1) continue;
        const Move move = Move::between(batch_[origins[rest]].from, rests[rest].from);
        best.moves.insert(std::ranges::upper_bound(best.moves, move, in_reading_order), move);
      }
      rests.clear();
      origins.clear();
    }
  }

  // A position has as many shortest paths as its neighbours that are one move nearer have together.
  void answer(std::span<std::optional<PathCount>> answers) {
    const Distances distances = find_distances();
    std::vector<Count> counts(graph_.size(), 0);
    counts[graph_.index(pairs_.front().to)] = 1;
    for_each_move_outwards([&](Position from, Position to) {
      add_to(counts[graph_.index(to)], counts[graph_.index(from)]);
    });
    for (std::size_t at = 0; at < pairs_.size(); ++at) {
      answers[group_.indexes[at]] = distances[at].transform(
          [&](int distance) { return PathCount{distance, counts[graph_.index(pairs_[at].from)]}; });
    }
  }

  // The answers must be the very paths that the pairs would get alone. From a start, that path
  // enters each position by the move through which the search first found it.
  void answer(std::span<std::optional<Path>> answers) {
    if (!group_.hubs_are_starts) return follow_paths_to_hub(answers);
    const Distances distances = find_distances();
    std::vector<Position> parents(graph_.size());
    for_each_move_outwards([&](Position from, Position to) {
      if (Position& parent = parents[graph_.index(to)]; parent == Position()) parent = from;
    });
    for (std::size_t at = 0; at < pairs_.size(); ++at) {
      std::optional<Path>& path = answers[group_.indexes[at]];
      path =
          distances[at].transform([](int moves) { return Path(static_cast<std::size_t>(moves)); });
      if (!path) continue;
      for (Position to = pairs_[at].from; Move& move : std::views::reverse(*path)) {
        const Position from = parents[graph_.index(to)];
        move = Move::between(from, to);
        to = from;
      }
    }
  }

 private:
  // With one hub, this leaves the search from that hub in `search_`.
  Distances find_distances() {
    if (group_.hubs > kMostSingleSources) {
      return search_from_targets(workspace_.graph(), pairs_, max_moves_);
    }
    Distances distances;
    for (Position hub; const auto [from, to] : pairs_) {
      if (std::exchange(hub, to) != to) search_.run(to, max_moves_);
      const int distance = search_.distance(from);
      distances.push_back(distance <= search_.farthest() ? std::optional(distance) : std::nullopt);
    }
    return distances;
  }

  template <typename Value>
  void follow_paths_to_hub(std::span<std::optional<Value>> answers) {
    const Distances distances = find_distances();
    const ShortestPaths paths = paths_to(game_, pairs_.front().to, search_);
    for (std::size_t at = 0; at < pairs_.size(); ++at) {
      answers[group_.indexes[at]] = distances[at].transform([&](int distance) {
        Value answer;
        paths.answer(pairs_[at].from, distance, answer);
        return answer;
      });
    }
  }

  // Visits each move that goes one farther from the hub, in the order in which the search tried
  // them.
  template <typename Visit>
  void for_each_move_outwards(Visit visit) const {
    for (int moves = 0; moves < search_.farthest(); ++moves) {
      for (const Position from : search_.at(moves)) {
        graph_.for_each_neighbour(from, [&](Position to) {
          if (search_.distance(to) > moves) visit(from, to);
        });
      }
    }
  }

  Workspace& workspace_;
  const Game& game_;
  std::span<const Pair> batch_;
  const Group& group_;
  int max_moves_;
  RuleGraph graph_;
  BreadthFirstSearch<RuleGraph> search_;
  std::vector<Pair> pairs_;  // The group's pairs, each turned so that its hub is the target.
};

}  // namespace

void search_group(Workspace& workspace, std::span<const Pair> batch, const Group& group,
                  AnswerSpan answers, int max_moves) {
  SharedSearch search(workspace, batch, group, max_moves);
  std::visit([&](auto span) { search.answer(span); }, answers);
}

}  // namespace solitaire
