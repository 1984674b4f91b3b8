#pragma once

#include <string>

#include "cli/output/terminal.hpp"
#include "solitaire/game.hpp"

namespace solitaire::cli {

/// Whether to check the moves, and draw the piece that made an illegal one as `X`.
enum class Marks { kNone, kIllegal };

/// The start and the position after each move, side by side in rows that fit the screen. `o` is a
/// piece, `@` the one that just moved, and `+` the square that it left.
std::string draw_boards(const Game& game, Position start, const Path& path, Screen screen,
                        Marks marks = Marks::kNone);

}  // namespace solitaire::cli
