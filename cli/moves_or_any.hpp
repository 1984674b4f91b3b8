#pragma once

#include <string>

#include "cli/common_options.hpp"
#include "solitaire/solver.hpp"

namespace solitaire::cli {

/// --moves, for a command that can search. `moves` is an int, or an optional one.
template <typename Value>
void add_moves_or_any(Options& options, Value& moves, const std::string& help) {
  options.text("--moves", "K|any", help, [&moves](const std::string& given) {
    moves = given == "any" ? kAnyMoves : static_cast<int>(parse_number(given, 0, kMaxMoves));
  });
}

}  // namespace solitaire::cli
