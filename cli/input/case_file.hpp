#pragma once

#include <string>
#include <vector>

#include "verify/cases.hpp"

namespace solitaire::cli {

/// The pairs of a regular file, not yet answered. Unlike PairReader it keeps the
/// order of the pieces, on which a solver's bug may depend. Throws InvalidArgument, naming the file
/// and the line, and IoError.
std::vector<Case> read_cases(const Game& game, const std::string& file);

}  // namespace solitaire::cli
