#pragma once

#include <optional>
#include <span>
#include <vector>

#include "query/midpoints.hpp"
#include "query/set_file.hpp"
#include "solitaire/position.hpp"

namespace solitaire {

/// Answers a batch of pairs on one thread, in rounds of midpoints. Each Batch answers once.
class Batch {
 public:
  Batch(const SetFile& file, const Midpoints& midpoints, std::span<const Pair> pairs,
        int max_moves);

  void answer(std::span<bool> reachable);
  void answer(std::span<std::optional<int>> distances);
  void answer(std::span<std::optional<Path>> paths);

 private:
  void run_round();
  void shorten(std::span<std::optional<int>> distances, std::span<Key> midpoints);

  const SetFile& file_;
  const Midpoints& midpoints_;
  std::span<const Pair> pairs_;
  std::vector<Leg> legs_;
  std::vector<Key> found_;
};

}  // namespace solitaire
