#pragma once

#include <optional>
#include <string>

#include "solitaire/game.hpp"

namespace solitaire::cli {

/// A board for each move, with a straight arrow for a step and an arc for a jump, then the target.
/// Without a path, just the start and the target.
std::string draw_svg(const Game& game, Pair pair, const std::optional<Path>& path);

}  // namespace solitaire::cli
