#include "stress/process.hpp"

#include <fcntl.h>
#include <linux/kcmp.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <span>

#include "core/system/files.hpp"
#include "solitaire/errors.hpp"

namespace solitaire {
namespace {

using End = Ending::End;

// The supervisor reads the Limits from this descriptor, and writes the Ending to it.
constexpr int kSocket = 3;

constexpr timespec kTimeBetweenChecks{.tv_sec = 0, .tv_nsec = 20'000'000};

// This much is kept of the start of standard error, and as much again of its end.
constexpr std::size_t kKeptErrorBytes = 1UZ << 17;

void check(bool succeeded) {
  if (!succeeded) throw_io_error("cannot run the command", errno);
}

// Starts a program in a process group of its own, with `files` as its descriptors 0, 1 and so on.
// Returns its process number, or a negated errno.
pid_t spawn(const char* const* arguments, std::span<const int> files) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  int number = 0;
  for (const int file : files) posix_spawn_file_actions_adddup2(&actions, file, number++);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
  pid_t id = 0;
  const int error = ::posix_spawnp(&id, arguments[0], &actions, &attributes,
                                   const_cast<char* const*>(arguments), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error == 0 ? id : -error;
}

std::filesystem::path process_folder(pid_t id) { return "/proc/" + std::to_string(id); }

// Linux lists the children of each thread separately. A process may end while we look.
std::vector<pid_t> children_of(pid_t id) {
  std::vector<pid_t> children;
  std::error_code gone;
  for (std::filesystem::directory_iterator thread(process_folder(id) / "task", gone), end;
       thread != end; thread.increment(gone)) {
    std::ifstream list(thread->path() / "children");
    for (pid_t child = 0; list >> child;) children.push_back(child);
  }
  return children;
}

// This adds up "proportional set sizes", so a page that several processes share counts once.
std::uint64_t memory_of_descendants(pid_t id) {
  std::uint64_t bytes = 0;
  for (const pid_t child : children_of(id)) {
    // For a moment after vfork, a child shows all its parent's memory as its own.
    if (::syscall(SYS_kcmp, id, child, KCMP_VM, 0, 0) == 0) continue;
    std::ifstream sizes(process_folder(child) / "smaps_rollup");
    for (std::string word; sizes >> word && word != "Pss:";) continue;
    std::uint64_t kibibytes = 0;
    sizes >> kibibytes;
    bytes += (kibibytes << 10) + memory_of_descendants(child);
  }
  return bytes;
}

Ending watch(pid_t command, const Limits& limits) {
  const auto start = std::chrono::steady_clock::now();
  sigset_t child_ended;
  sigemptyset(&child_ended);
  sigaddset(&child_ended, SIGCHLD);
  Ending ending;
  for (std::uint64_t previous_bytes = 0; ending.end == End::kExited;) {
    ::sigtimedwait(&child_ended, nullptr, &kTimeBetweenChecks);
    ending.time = std::chrono::steady_clock::now() - start;
    int status = 0;
    for (pid_t ended = 0; (ended = ::waitpid(-1, &status, WNOHANG)) > 0;) {
      if (ended != command) continue;
      if (WIFSIGNALED(status)) ending.end = End::kSignalled;
      ending.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
      return ending;
    }
    // If a process forks during a check, some pages are counted twice. So a size counts only if two
    // checks in a row find it.
    const std::uint64_t bytes = memory_of_descendants(::getpid());
    ending.peak_bytes = std::max(ending.peak_bytes, std::min(bytes, previous_bytes));
    previous_bytes = bytes;
    // If `stress` is still there to read the ending, it closed the socket because of a flood.
    if (char byte = 0; ::recv(kSocket, &byte, 1, MSG_DONTWAIT) == 0) ending.end = End::kFlooded;
    if (ending.time > limits.timeout) ending.end = End::kTimedOut;
    if (ending.peak_bytes > limits.memory_bytes) ending.end = End::kOutOfMemory;
  }
  return ending;
}

// When we kill a child, its children become ours. So this reaches those that left the group too.
void kill_descendants(pid_t group) {
  ::kill(-group, SIGKILL);
  for (bool killed = true; std::exchange(killed, false);) {
    for (const pid_t child : children_of(::getpid())) {
      if (::kill(child, SIGKILL) == 0 && ::waitpid(child, nullptr, 0) == child) killed = true;
    }
  }
}

// A pipe or a pair of sockets.
struct Channel {
  FileDescriptor ours;
  FileDescriptor theirs;
};

Channel make_channel(bool two_way) {
  std::array<int, 2> ends{};
  check((two_way ? ::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data())
                 : ::pipe2(ends.data(), O_CLOEXEC)) == 0);
  return {FileDescriptor(ends[0]), FileDescriptor(ends[1])};
}

// Unlike a pipe, a file does not block us if the command never reads it.
FileDescriptor input_file(std::string_view text) {
  FileDescriptor file(::memfd_create("input", MFD_CLOEXEC));
  const std::array<timespec, 2> never_accessed{{{0, 0}, {0, UTIME_OMIT}}};
  check(file.is_open() && write_all(file.get(), text) == 0 &&
        ::lseek(file.get(), 0, SEEK_SET) == 0 &&
        ::futimens(file.get(), never_accessed.data()) == 0);
  return file;
}

// A command that maps the file, or opens /dev/stdin, sets the access time but not our offset.
bool was_read(const FileDescriptor& file) {
  struct stat status{};
  check(::fstat(file.get(), &status) == 0);
  return status.st_atime != 0 || ::lseek(file.get(), 0, SEEK_CUR) != 0;
}

// Appends what is waiting in the pipe, and returns whether there was anything.
bool read_waiting(const pollfd& pipe, std::string& text) {
  std::array<char, 1 << 16> buffer;
  const ssize_t count = pipe.revents == 0 ? 0 : ::read(pipe.fd, buffer.data(), buffer.size());
  if (count > 0) text.append(buffer.data(), static_cast<std::size_t>(count));
  return count > 0;
}

}  // namespace

bool supervise(const char* const* command) {
  sigset_t signals;
  sigfillset(&signals);
  ::sigprocmask(SIG_SETMASK, &signals, nullptr);
  Limits limits{};
  if (command[0] == nullptr || ::read(kSocket, &limits, sizeof limits) != sizeof limits) {
    return false;
  }
  ::fcntl(kSocket, F_SETFD, FD_CLOEXEC);
  // A descendant whose parent ends now becomes our child, and not a child of process 1.
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  rlimit stack{};
  ::getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = std::clamp<rlim_t>(limits.stack_bytes, stack.rlim_cur, stack.rlim_max);
  ::setrlimit(RLIMIT_STACK, &stack);

  const pid_t id = spawn(command, {});
  Ending ending = id > 0 ? watch(id, limits) : Ending{End::kNotStarted, -id};
  if (id > 0) kill_descendants(id);
  // The checks miss a short peak, but Linux knows the exact peak of the largest single process.
  rusage usage{};
  ::getrusage(RUSAGE_CHILDREN, &usage);
  ending.peak_bytes =
      std::max(ending.peak_bytes, static_cast<std::uint64_t>(usage.ru_maxrss) << 10);
  return ::write(kSocket, &ending, sizeof ending) == sizeof ending;
}

ProcessResult run_process(const std::vector<std::string>& command, std::string_view input,
                          const Limits& limits, std::size_t output_bytes,
                          const std::string& program) {
  const FileDescriptor file = input_file(input);
  const Channel output = make_channel(false);
  const Channel errors = make_channel(false);
  Channel socket = make_channel(true);
  check(::write(socket.ours.get(), &limits, sizeof limits) == sizeof limits);
  std::vector<const char*> arguments{program.c_str(), kSuperviseArgument};
  for (const std::string& word : command) arguments.push_back(word.c_str());
  arguments.push_back(nullptr);
  const pid_t supervisor =
      spawn(arguments.data(),
            std::array{file.get(), output.theirs.get(), errors.theirs.get(), socket.theirs.get()});
  if (supervisor < 0) throw_io_error("cannot run " + program, -supervisor);
  socket.theirs = FileDescriptor();

  ProcessResult result;
  for (bool ended = false; !ended;) {
    // The socket is polled first, so that once it is ready, the pipes show all that is left.
    std::array<pollfd, 3> sources{{{socket.ours.get(), POLLIN, 0},
                                   {output.ours.get(), POLLIN, 0},
                                   {errors.ours.get(), POLLIN, 0}}};
    ::poll(sources.data(), sources.size(), -1);
    ended = !read_waiting(sources[1], result.output) && !read_waiting(sources[2], result.errors) &&
            sources[0].revents != 0;
    if (result.errors.size() > 2 * kKeptErrorBytes) {
      result.errors.erase(kKeptErrorBytes, result.errors.size() - 2 * kKeptErrorBytes);
    }
    if (result.output.size() > output_bytes) {
      result.output.resize(output_bytes + 1);
      ::shutdown(socket.ours.get(), SHUT_WR);
    }
  }
  TEMP_FAILURE_RETRY(::waitpid(supervisor, nullptr, 0));
  Ending& ending = result;
  if (::read(socket.ours.get(), &ending, sizeof ending) != sizeof ending) {
    throw IoError("the process that watches the command was killed");
  }
  if (result.end == End::kNotStarted) {
    throw InvalidArgument("cannot start " + command.front() + ": " +
                          std::generic_category().message(result.code));
  }
  if (result.output.size() > output_bytes) result.end = End::kFlooded;
  result.read_input = was_read(file);
  return result;
}

}  // namespace solitaire
