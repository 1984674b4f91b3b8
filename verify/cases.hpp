// Seeded test cases.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "solitaire/database.hpp"
#include "verify/random.hpp"

namespace solitaire {

/// A pair with its pieces in a particular order, and its answer.
struct Case {
  std::vector<Square> from;
  std::vector<Square> to;
  bool reachable = false;

  [[nodiscard]] Pair pair() const { return {Position(from), Position(to)}; }
};

/// Makes the pair with the given number from that pair's own random stream. Safe to call from many
/// threads at once.
using PairSource = std::function<Pair(std::uint64_t number, Random& random)>;

/// The mix of HardPairs.
PairSource hard_pairs(const Database& database, int moves);

/// Both positions drawn evenly from the whole game.
PairSource uniform_pairs(const Game& game);

/// Pairs at distances drawn evenly from `low` to `high`; `count` tells how many will be asked for.
/// Throws InvalidArgument if the game has no pair at one of them.
PairSource pairs_at_distance(const Database& database, int low, int high, std::uint64_t count,
                             std::uint64_t seed);

/// The cases numbered from `begin` to `end`, answered for `moves`. Each depends only on the seed
/// and its number.
std::vector<Case> make_cases(const Database& database, int moves, const PairSource& source,
                             std::uint64_t seed, std::uint64_t begin, std::uint64_t end);

}  // namespace solitaire
