#include "judge/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <optional>
#include <system_error>

#include "core/system/files.hpp"
#include "solitaire/errors.hpp"

namespace solitaire {
namespace {

constexpr std::size_t kKeptErrorBytes = std::size_t{1} << 18;

void check(bool succeeded) {
  if (!succeeded) throw_io_error("cannot prepare to run the command", errno);
}

// A file, unlike a pipe, never holds us up when the command does not read it.
FileDescriptor file_holding(std::string_view text) {
  FileDescriptor file(::memfd_create("input", MFD_CLOEXEC));
  check(file.is_open() && write_all(file.get(), text) == 0 &&
        ::lseek(file.get(), 0, SEEK_SET) == 0);
  return file;
}

// Keeps the first bytes that come through a pipe.
class Capture {
 public:
  Capture(std::string& text, std::size_t limit) : text_(text), limit_(limit) {
    std::array<int, 2> ends{};
    check(::pipe2(ends.data(), O_CLOEXEC) == 0);
    reading_ = FileDescriptor(ends[0]);
    writing_ = FileDescriptor(ends[1]);
    check(::fcntl(reading_.get(), F_SETFL, O_NONBLOCK) == 0);
  }

  FileDescriptor take_writing_end() { return std::move(writing_); }
  [[nodiscard]] pollfd to_poll() const { return {reading_.get(), POLLIN, 0}; }
  [[nodiscard]] bool is_open() const { return reading_.is_open(); }
  [[nodiscard]] bool overflowed() const { return overflowed_; }

  // Reads what has arrived, but returns soon even if more keeps coming.
  void drain() {
    std::array<char, 1 << 16> buffer;
    while (is_open()) {
      const ssize_t count = ::read(reading_.get(), buffer.data(), buffer.size());
      if (count == 0) reading_ = FileDescriptor();
      if (count <= 0) return;
      const std::size_t kept = std::min(static_cast<std::size_t>(count), limit_ - text_.size());
      text_.append(buffer.data(), kept);
      overflowed_ = overflowed_ || kept < static_cast<std::size_t>(count);
      if (overflowed_) return;
    }
  }

 private:
  std::string& text_;
  std::size_t limit_;
  bool overflowed_ = false;
  FileDescriptor reading_;
  FileDescriptor writing_;
};

// A process and the group that it leads.
class Child {
 public:
  Child(std::vector<std::string>& command, const std::array<FileDescriptor, 3>& streams) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int number = 0;
    for (const auto& stream : streams) {
      posix_spawn_file_actions_adddup2(&actions, stream.get(), number++);
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t every_signal;
    sigfillset(&every_signal);
    posix_spawnattr_setsigdefault(&attributes, &every_signal);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    const int error =
        ::posix_spawnp(&id_, arguments[0], &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
      const bool is_here = error == ENOENT && command[0].find('/') == std::string::npos &&
                           ::access(command[0].c_str(), X_OK) == 0;
      throw InvalidArgument("cannot start " + command[0] + ": " +
                            std::generic_category().message(error) +
                            (is_here ? "; write ./" + command[0] : ""));
    }
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  ~Child() {
    ::kill(-id_, SIGKILL);
    ::kill(id_, SIGKILL);  // It may have left its group.
    while (::waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }

  // Leaves the process unreaped, so that its number is still ours when its group is killed.
  [[nodiscard]] std::optional<siginfo_t> ending() const {
    siginfo_t info{};
    if (::waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT) != 0) {
      throw_io_error("cannot wait for the command", errno);
    }
    return info.si_pid == 0 ? std::nullopt : std::optional(info);
  }

 private:
  pid_t id_ = 0;
};

}  // namespace

ProcessResult run_process(std::vector<std::string> command, std::string_view input,
                          const ProcessLimits& limits) {
  using End = ProcessResult::End;
  ProcessResult result;
  Capture output(result.output, limits.output_bytes);
  Capture errors(result.errors, kKeptErrorBytes);
  const auto start = std::chrono::steady_clock::now();
  const Child child(command,
                    {file_holding(input), output.take_writing_end(), errors.take_writing_end()});
  for (;;) {
    limits.checkpoint();
    // The pipes closing usually tells of the end, but a child left behind may hold them open.
    std::array pipes{output.to_poll(), errors.to_poll()};
    const timespec patience{0, output.is_open() || errors.is_open() ? 5'000'000 : 50'000};
    ::ppoll(pipes.data(), pipes.size(), &patience, nullptr);
    const std::optional<siginfo_t> ending = child.ending();
    output.drain();
    errors.drain();
    result.time = std::chrono::steady_clock::now() - start;
    if (output.overflowed()) {
      result.end = End::kFlooded;
    } else if (ending) {
      result.end = ending->si_code == CLD_EXITED ? End::kExited : End::kSignalled;
      result.code = ending->si_status;
    } else if (result.time > limits.timeout) {
      result.end = End::kTimedOut;
    } else {
      continue;
    }
    return result;
  }
}

}  // namespace solitaire
