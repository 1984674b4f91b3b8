#pragma once

#include <string>
#include <vector>

#include "stress/stress.hpp"

namespace solitaire::cli {

/// A report shows an input of up to this many pairs.
inline constexpr std::size_t kMaxShownPairs = 10;

/// Says that the solver passed, or else what went wrong, on which input, and why if that is known.
/// `files` has the names of the plan's files. The text is shorter than 100 lines.
std::string describe_report(const Game& game, const StressPlan& plan,
                            const std::vector<std::string>& files, const StressReport& report);

/// Such as "'yes' is neither YES nor NO".
std::string describe_malformed(const std::string& line, Detail detail);

}  // namespace solitaire::cli
