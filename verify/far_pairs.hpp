#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <vector>

#include "solitaire/game.hpp"
#include "verify/random.hpp"

namespace solitaire {

/// Finds, by live searches of the whole game, up to about `wanted` pairs at each of the ascending
/// distances, in random order. Throws InvalidArgument if the game has no pair at one of them.
std::map<int, std::vector<Pair>> find_far_pairs(const Game& game, std::span<const int> distances,
                                                std::size_t wanted, Random& random);

}  // namespace solitaire
