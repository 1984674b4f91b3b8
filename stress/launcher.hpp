#pragma once

#include <poll.h>
#include <sys/types.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/system/files.hpp"

namespace solitaire {

/// A helper process that starts one command, with no shell, as often as it is asked.
///
/// Linux counts the memory of whoever starts a program towards that program's peak. The helper
/// stays as small as this process was when it made the Launcher, so make that early, and while
/// there is only one thread.
class Launcher {
 public:
  struct Ending {
    /// As from wait().
    int status;
    /// The largest resident size of the process, or of any child that it waited for.
    std::uint64_t peak_bytes;
  };

  /// The command's stack may grow to at least `stack_bytes`, if the hard limit allows it. Throws
  /// IoError, as do the other functions.
  explicit Launcher(std::vector<std::string> command, std::uint64_t stack_bytes = 0);
  Launcher(const Launcher&) = delete;
  Launcher& operator=(const Launcher&) = delete;
  ~Launcher();

  /// Starts the command in a process group of its own, with these standard streams. Throws
  /// InvalidArgument if it cannot start.
  pid_t start(const std::array<FileDescriptor, 3>& streams);

  /// Becomes readable when the command ends.
  [[nodiscard]] pollfd to_poll() const { return {socket_.get(), POLLIN, 0}; }

  /// Kills whatever is left of the command's group. Must come before the next start().
  Ending finish();

 private:
  void kill_command();

  std::string program_;
  FileDescriptor socket_;
  pid_t helper_ = 0;
  pid_t command_ = 0;
};

}  // namespace solitaire
