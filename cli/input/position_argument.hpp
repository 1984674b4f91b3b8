#pragma once

#include <string>
#include <vector>

#include "solitaire/game.hpp"

namespace solitaire::cli {

/// Reads one position from arguments, in any form that a line of a file may have. Throws
/// InvalidArgument.
Position parse_position(const Game& game, const std::vector<std::string>& words);

}  // namespace solitaire::cli
