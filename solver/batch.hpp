#pragma once

#include <mutex>
#include <optional>
#include <span>

#include "core/game/shortest_paths.hpp"
#include "core/system/pool.hpp"
#include "solver/grouping.hpp"
#include "solver/move_graph.hpp"
#include "solver/search.hpp"

namespace solitaire {

/// What a Solver keeps between calls. Each part is made on first use. Safe to call from many
/// threads at once.
class Workspace {
 public:
  explicit Workspace(const Game& game) : game_(game) {}

  [[nodiscard]] const Game& game() const { return game_; }

  Pool<Search>::Lease lease_search() { return searches_.lease(game_); }

  const MoveGraph& graph() {
    const std::scoped_lock lock(graph_mutex_);
    return graph_ ? *graph_ : graph_.emplace(game_);
  }

 private:
  const Game game_;
  Pool<Search> searches_;
  std::mutex graph_mutex_;
  std::optional<MoveGraph> graph_;
};

/// Answers each pair by a search of its own, or many pairs by one search where that costs less. The
/// answers are the same either way. The arguments must have been checked.
void search_batch(Workspace& workspace, std::span<const Pair> pairs, AnswerSpan answers,
                  int max_moves, int threads);

/// Answers those of the batch's pairs that are in the group, by searching from the group's hubs.
/// For paths and path counts there must be one hub, and otherwise at most kMaxSources.
void search_group(Workspace& workspace, std::span<const Pair> batch, const Group& group,
                  AnswerSpan answers, int max_moves);

/// The shortest paths to the target of a finished search, whose distance() gives the moves to it.
template <typename FinishedSearch>
ShortestPaths paths_to(const Game& game, Position target, const FinishedSearch& search) {
  return {game, target, [&search](std::span<Edge> edges, int moves, ShortestPaths::Wanted) {
            const auto is_far = [&](Edge edge) { return search.distance(edge.to) > moves; };
            const auto end = std::remove_if(edges.begin(), edges.end(), is_far);
            return static_cast<std::size_t>(end - edges.begin());
          }};
}

}  // namespace solitaire
