#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/game/shortest_paths.hpp"
#include "solver/grouping.hpp"
#include "solver/workspace.hpp"

namespace solitaire {

/// Answers a group's pairs by searching from its hubs, exactly as SingleSearch would. Answers are
/// in the order of the group's indexes.
class SharedSearch {
 public:
  SharedSearch(Workspace& workspace, std::span<const Pair> batch, const Group& group,
               int max_moves);

  /// For up to kMaxSources hubs.
  [[nodiscard]] std::vector<std::optional<int>> distances() const;

  /// The same. `source` is asked about the neighbours of many starts at once.
  [[nodiscard]] std::vector<std::optional<BestMoves>> best_moves(
      const DistanceSource& source) const;

  /// For one hub.
  [[nodiscard]] std::vector<std::optional<Path>> paths() const;
  [[nodiscard]] std::vector<std::optional<PathCount>> path_counts() const;

 private:
  Workspace& workspace_;
  const Game& game_;
  const Group& group_;
  int max_moves_;
  std::vector<Pair> pairs_;  // Each turned so that its hub is the target.
};

}  // namespace solitaire
