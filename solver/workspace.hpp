#pragma once

#include <mutex>
#include <optional>

#include "core/system/pool.hpp"
#include "solver/move_graph.hpp"
#include "solver/search.hpp"

namespace solitaire {

/// What a Solver keeps between calls, each part made on first use. Safe for many threads at once.
class Workspace {
 public:
  explicit Workspace(const Game& game) : game_(game) {}

  [[nodiscard]] const Game& game() const { return game_; }

  Pool<Search>::Lease lease_search() { return searches_.lease(game_); }

  const MoveGraph& graph() {
    const std::lock_guard lock(graph_mutex_);
    return graph_ ? *graph_ : graph_.emplace(game_);
  }

 private:
  const Game game_;
  Pool<Search> searches_;
  std::mutex graph_mutex_;
  std::optional<MoveGraph> graph_;
};

}  // namespace solitaire
