#pragma once

#include <string>

#include "cli/output/terminal.hpp"
#include "solitaire/game.hpp"

namespace solitaire::cli {

/// Draws the start and the position after each move, side by side in rows that fit the screen. `o`
/// is a piece, `@` the one that just moved, and `+` the square that it left. A piece that made an
/// illegal move is `X`. Every move must take a piece to an empty square of the board.
std::string draw_boards(const Game& game, Position start, const Path& path, Screen screen);

}  // namespace solitaire::cli
