#include "stress/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>

#include "core/system/files.hpp"

namespace solitaire {
namespace {

constexpr std::size_t kKeptErrorBytes = std::size_t{1} << 18;
constexpr int kMillisecondsPerCheck = 5;

void check(bool succeeded) {
  if (!succeeded) throw_io_error("cannot prepare to run the command", errno);
}

// A file, unlike a pipe, never holds us up when the command does not read it.
class InputFile {
 public:
  explicit InputFile(std::string_view text) : file_(::memfd_create("input", MFD_CLOEXEC)) {
    const std::array<timespec, 2> never_accessed{{{0, 0}, {0, UTIME_OMIT}}};
    check(file_.is_open() && write_all(file_.get(), text) == 0 &&
          ::lseek(file_.get(), 0, SEEK_SET) == 0 &&
          ::futimens(file_.get(), never_accessed.data()) == 0);
  }

  [[nodiscard]] FileDescriptor share() const {
    FileDescriptor copy(::fcntl(file_.get(), F_DUPFD_CLOEXEC, 0));
    check(copy.is_open());
    return copy;
  }

  // Mapping the file, or opening /dev/stdin, leaves our offset alone but sets the access time.
  [[nodiscard]] bool was_read() const {
    struct stat status {};
    check(::fstat(file_.get(), &status) == 0);
    return status.st_atime != 0 || ::lseek(file_.get(), 0, SEEK_CUR) != 0;
  }

 private:
  FileDescriptor file_;
};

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
  [[nodiscard]] bool overflowed() const { return overflowed_; }

  // Reads what has arrived, but returns soon even if more keeps coming.
  void drain() {
    std::array<char, 1 << 16> buffer;
    while (reading_.is_open()) {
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

std::uint64_t resident_bytes(pid_t id) {
  std::uint64_t all_pages = 0;
  std::uint64_t resident_pages = 0;
  std::ifstream("/proc/" + std::to_string(id) + "/statm") >> all_pages >> resident_pages;
  return resident_pages * static_cast<std::uint64_t>(::getpagesize());
}

}  // namespace

ProcessResult run_process(Launcher& launcher, std::string_view input, const ProcessLimits& limits) {
  using End = ProcessResult::End;
  ProcessResult result;
  const InputFile file(input);
  Capture output(result.output, limits.output_bytes);
  Capture errors(result.errors, kKeptErrorBytes);
  const auto start = std::chrono::steady_clock::now();
  const pid_t id =
      launcher.start({file.share(), output.take_writing_end(), errors.take_writing_end()});
  for (bool ended = false; !ended && result.end == End::kExited;) {
    limits.checkpoint();
    std::array sources{launcher.to_poll(), output.to_poll(), errors.to_poll()};
    ::poll(sources.data(), sources.size(), kMillisecondsPerCheck);
    ended = sources[0].revents != 0;
    output.drain();
    errors.drain();
    result.time = std::chrono::steady_clock::now() - start;
    if (output.overflowed()) {
      result.end = End::kFlooded;
    } else if (!ended && result.time > limits.timeout) {
      result.end = End::kTimedOut;
    } else if (limits.memory_bytes != UINT64_MAX && resident_bytes(id) > limits.memory_bytes) {
      result.end = End::kOutOfMemory;
    }
  }
  const Launcher::Ending ending = launcher.finish();
  if (result.end == End::kExited) {
    if (WIFSIGNALED(ending.status)) result.end = End::kSignalled;
    result.code = WIFSIGNALED(ending.status) ? WTERMSIG(ending.status) : WEXITSTATUS(ending.status);
  }
  result.peak_bytes = ending.peak_bytes;
  result.read_input = file.was_read();
  return result;
}

}  // namespace solitaire
