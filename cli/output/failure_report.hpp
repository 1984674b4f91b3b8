#pragma once

#include <string>

#include "cli/output/terminal.hpp"
#include "judge/stress.hpp"
#include "solitaire/database.hpp"

namespace solitaire::cli {

/// What went wrong, the input that shows it, and for a wrong answer the truth about its pair.
std::string describe_failure(const Game& game, const StressOptions& options, const Failure& failure,
                             Screen screen);

}  // namespace solitaire::cli
