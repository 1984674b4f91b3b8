// Telling titles from data.
#pragma once

#include <span>

#include "cli/input/token.hpp"

namespace solitaire::cli {

/// Whether a line above the data is text: it has no digit, or has letters and at least as many
/// words as small numbers and does not start with a square, or numbers its columns from 0.
bool is_title(std::span<const Token> line);

/// For a title with as many tokens as each line of data under it: throws InputFault if it is more
/// likely a mistyped line of that data.
void check_not_mistyped(std::span<const Token> title);

}  // namespace solitaire::cli
