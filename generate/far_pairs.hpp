#pragma once

#include <cstdint>
#include <vector>

#include "core/game/rules.hpp"
#include "generate/random.hpp"
#include "solver/move_graph.hpp"

namespace solitaire {

/// Pairs at any distance, from a few live searches of the whole game. Any stretch of a shortest
/// path is a shortest path too, so one search gives pairs with many different starts.
class FarPairs {
 public:
  /// Prepares for about `count` pairs of up to `farthest` moves. Throws InvalidArgument if no two
  /// positions of the game are so far apart.
  FarPairs(const Game& game, int farthest, std::uint64_t count, Random& random);

  /// Safe to call from many threads at once.
  Pair draw(int distance, Random& random) const;

 private:
  // The result of one search.
  struct Tree {
    std::vector<std::uint8_t> distances;    // By rank.
    std::vector<std::vector<Rank>> levels;  // By distance, ascending.
  };

  Game game_;
  Rules rules_;
  MoveGraph graph_;
  std::vector<Tree> trees_;
};

}  // namespace solitaire
