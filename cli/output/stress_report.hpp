#pragma once

#include <string>

#include "cli/output/terminal.hpp"
#include "stress/stress.hpp"

namespace solitaire::cli {

/// A report shows an input of up to this many pairs.
inline constexpr std::size_t kMaxShownPairs = 10;

/// Says what went wrong, on which input, and why if that is known. The report must have a failure.
/// The text leaves room, within 100 lines, for a summary of the run.
std::string describe_failure(const Game& game, const StressPlan& plan, const StressReport& report,
                             Screen screen);

/// Such as "'yes' is neither YES nor NO".
std::string describe_malformed(const std::string& line, Detail detail);

/// Such as "67.9 MB", in the judges' megabytes of 2^20 bytes.
std::string megabytes(std::uint64_t bytes);

}  // namespace solitaire::cli
