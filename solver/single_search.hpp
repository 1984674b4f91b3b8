#pragma once

#include <optional>

#include "solver/labels.hpp"
#include "solver/workspace.hpp"

namespace solitaire {

/// Answers pairs one at a time, on one thread. The arguments must have been checked.
class SingleSearch {
 public:
  SingleSearch(Workspace& workspace, int max_moves)
      : lease_(workspace.lease_search()),
        search_(*lease_),
        rules_(workspace.game()),
        max_moves_(max_moves) {}

  [[nodiscard]] std::size_t work() const { return search_.work(); }

  void answer(Pair pair, bool& reachable) { reachable = search_.reachable(pair, max_moves_); }

  void answer(Pair pair, std::optional<int>& distance) {
    distance = search_.distance(pair, max_moves_);
  }

  void answer(Pair pair, std::optional<Path>& path) {
    path.reset();
    if (!search_.label_paths(pair, max_moves_)) return;
    path = descend(rules_, pair, [&](Position position) { return search_.label(position); });
  }

  /// For BestMoves and PathCount.
  template <typename Answer>
  void answer(Pair pair, std::optional<Answer>& found) {
    found.reset();
    const std::optional<int> distance = search_.label_paths(pair, max_moves_);
    if (!distance) return;
    read_off(rules_, source_of([&](Position position) { return search_.label(position); }),
             {&pair, 1}, {&distance, 1}, {&found, 1});
  }

 private:
  Pool<Search>::Lease lease_;
  Search& search_;
  Rules rules_;
  int max_moves_;
};

}  // namespace solitaire
