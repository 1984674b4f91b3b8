// Telling titles and headers from data, and seeing that they do not contradict it.
#pragma once

#include <cstddef>
#include <span>

#include "cli/input/token.hpp"

namespace solitaire::cli {

/// Whether a line above the data is text: it has no digit, or has letters and at least as many
/// words as numbers, or numbers its columns from 0.
bool is_title(std::span<const Token> line);

/// Throws InputFault if the line names the columns in another order than they are read in.
void check_column_order(std::span<const Token> line, std::size_t position_size);

/// For a title with as many tokens as each line of data under it: throws InputFault if it is more
/// likely a mistyped line of that data, or a header with a column that is no coordinate.
void check_against_data(std::span<const Token> title);

}  // namespace solitaire::cli
