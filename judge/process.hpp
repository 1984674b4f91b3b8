#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace solitaire {

using Seconds = std::chrono::duration<double>;

struct ProcessLimits {
  Seconds timeout;
  std::size_t output_bytes;
  /// Called every few milliseconds. Throwing ends the process.
  std::function<void()> checkpoint;
};

struct ProcessResult {
  enum class End { kExited, kSignalled, kTimedOut, kFlooded };

  End end = End::kExited;
  /// The exit status, or the signal.
  int code = 0;
  std::string output;
  /// The start of standard error.
  std::string errors;
  Seconds time{};
};

/// Runs a command, with no shell, on a file holding `input`. Its whole process group is killed when
/// it ends or passes a limit. Throws InvalidArgument if it cannot start, and IoError.
ProcessResult run_process(std::vector<std::string> command, std::string_view input,
                          const ProcessLimits& limits);

}  // namespace solitaire
