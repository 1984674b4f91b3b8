#pragma once

#include <list>
#include <mutex>
#include <optional>

#include "solver/move_graph.hpp"
#include "solver/search.hpp"

namespace solitaire {

/// What a Solver keeps between calls, each part made on first use. Safe for many threads at once.
class Workspace {
 public:
  /// The sole use of an idle Search, or of a new one, which goes back to the workspace at the end.
  class Lease {
   public:
    explicit Lease(Workspace& workspace) : workspace_(workspace) {
      if (const std::lock_guard lock(workspace.idle_mutex_); !workspace.idle_.empty()) {
        held_.splice(held_.begin(), workspace.idle_, workspace.idle_.begin());
      }
      if (held_.empty()) held_.emplace_back(workspace.game_);
    }
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;

    // Splicing allocates nothing, so this cannot throw.
    ~Lease() {
      const std::lock_guard lock(workspace_.idle_mutex_);
      workspace_.idle_.splice(workspace_.idle_.begin(), held_);
    }

    Search& search() { return held_.front(); }

   private:
    Workspace& workspace_;
    std::list<Search> held_;
  };

  explicit Workspace(const Game& game) : game_(game) {}

  [[nodiscard]] const Game& game() const { return game_; }

  const MoveGraph& graph() {
    const std::lock_guard lock(graph_mutex_);
    return graph_ ? *graph_ : graph_.emplace(game_);
  }

 private:
  const Game game_;
  std::mutex idle_mutex_;
  std::list<Search> idle_;
  std::mutex graph_mutex_;
  std::optional<MoveGraph> graph_;
};

}  // namespace solitaire
