// Runs a command once, and collects what it writes.
//
// A small "supervisor" process stands between us and the command. It is this same program, started
// again, and there are two reasons for it. Linux counts the memory of whoever starts a program
// towards that program's peak, and we are large. And if we are killed, another process has to end
// the command.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace solitaire {

using Seconds = std::chrono::duration<double>;

/// With this as its first argument, the program calls supervise() on the other arguments.
inline constexpr const char* kSuperviseArgument = "--supervise-for-stress";

struct Limits {
  Seconds timeout;
  /// For the command and all its descendants together.
  std::uint64_t memory_bytes = UINT64_MAX;
  /// The stack may grow to at least this size, if the system's hard limit allows it.
  std::uint64_t stack_bytes = 0;
};

struct Ending {
  enum class End { kExited, kSignalled, kTimedOut, kFlooded, kOutOfMemory, kNotStarted };

  End end = End::kExited;
  /// The exit status, the signal, or the errno that kept the command from starting.
  int code = 0;
  Seconds time{};
  std::uint64_t peak_bytes = 0;

  [[nodiscard]] bool is_clean() const { return end == End::kExited && code == 0; }
};

struct ProcessResult : Ending {
  std::string output;
  /// Standard error. If it was very long, its middle is left out.
  std::string errors;
  bool read_input = true;
};

/// Runs the command with no shell, on a file that holds `input`. More than `output_bytes` of output
/// is a flood. `program` is the path of solitaire-db, which supervises the run. Throws
/// InvalidArgument if the command cannot start, and IoError.
ProcessResult run_process(const std::vector<std::string>& command, std::string_view input,
                          const Limits& limits, std::size_t output_bytes,
                          const std::string& program = "/proc/self/exe");

/// The supervisor's whole job. It runs the command until that ends or passes a limit, or until
/// run_process() has gone, and then kills every descendant. Returns false if nobody is listening.
bool supervise(const char* const* command);

}  // namespace solitaire
