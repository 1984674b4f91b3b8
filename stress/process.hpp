#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "stress/launcher.hpp"

namespace solitaire {

using Seconds = std::chrono::duration<double>;

struct ProcessLimits {
  Seconds timeout;
  std::size_t output_bytes;
  /// Called every few milliseconds. After it throws, the Launcher can only be destroyed, which ends
  /// the process.
  std::function<void()> checkpoint;
  /// Checked as often, against the resident size of the process itself.
  std::uint64_t memory_bytes = UINT64_MAX;
};

struct ProcessResult {
  enum class End { kExited, kSignalled, kTimedOut, kFlooded, kOutOfMemory };

  End end = End::kExited;
  /// The exit status, or the signal.
  int code = 0;
  std::string output;
  /// The start of standard error.
  std::string errors;
  Seconds time{};
  std::uint64_t peak_bytes = 0;
  bool read_input = true;
};

/// Runs the launcher's command on a file holding `input`. Its whole process group is killed when it
/// ends or passes a limit. Throws InvalidArgument if it cannot start, and IoError.
ProcessResult run_process(Launcher& launcher, std::string_view input, const ProcessLimits& limits);

}  // namespace solitaire
