#include "stress/launcher.hpp"

#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <system_error>

#include "solitaire/errors.hpp"

namespace solitaire {
namespace {

// One run, as messages on the socket:
//   to the helper    the three streams
//   from the helper  the process number, or a negated errno and nothing more
//   from the helper  a byte, when the process has ended
//   to the helper    a byte, when the group has been killed; until then its number cannot be reused
//   from the helper  the Ending

using Streams = std::array<int, 3>;

void check(bool succeeded) {
  if (!succeeded) throw_io_error("cannot run the command", errno);
}

template <typename Value>
bool send_value(int socket, const Value& value) {
  return ::send(socket, &value, sizeof value, MSG_NOSIGNAL) == sizeof value;
}

template <typename Value>
bool receive_value(int socket, Value& value) {
  errno = EPIPE;  // The cause, if the other end has gone.
  return TEMP_FAILURE_RETRY(::recv(socket, &value, sizeof value, 0)) == sizeof value;
}

// A message that carries open files.
class StreamMessage {
 public:
  bool send(int socket, const Streams& streams) {
    cmsghdr* const part = CMSG_FIRSTHDR(&header_);
    part->cmsg_len = CMSG_LEN(sizeof streams);
    part->cmsg_level = SOL_SOCKET;
    part->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(part), streams.data(), sizeof streams);
    return ::sendmsg(socket, &header_, MSG_NOSIGNAL) > 0;
  }

  bool receive(int socket, Streams& streams) {
    if (::recvmsg(socket, &header_, MSG_CMSG_CLOEXEC) <= 0 ||
        (header_.msg_flags & MSG_CTRUNC) != 0) {
      return false;
    }
    std::memcpy(streams.data(), CMSG_DATA(CMSG_FIRSTHDR(&header_)), sizeof streams);
    return true;
  }

 private:
  char byte_ = 0;
  iovec data_{&byte_, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(Streams))> control_{};
  msghdr header_{nullptr, 0, &data_, 1, control_.data(), control_.size(), 0};
};

// Returns the process number, or a negated errno.
pid_t spawn(char* const* arguments, const Streams& streams) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  int number = 0;
  for (const int stream : streams) posix_spawn_file_actions_adddup2(&actions, stream, number++);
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
  const int error = ::posix_spawnp(&id, arguments[0], &actions, &attributes, arguments, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error == 0 ? id : -error;
}

// The helper's whole life. It ends when the socket closes, and leaves Ctrl-C to its parent.
[[noreturn]] void serve(int socket, char* const* arguments, rlim_t stack_bytes) {
  sigset_t signals;
  sigfillset(&signals);
  ::sigprocmask(SIG_SETMASK, &signals, nullptr);
  rlimit stack{};
  ::getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = std::clamp(stack_bytes, stack.rlim_cur, stack.rlim_max);
  ::setrlimit(RLIMIT_STACK, &stack);

  for (Streams streams{}; StreamMessage().receive(socket, streams);) {
    const pid_t id = spawn(arguments, streams);
    for (const int stream : streams) ::close(stream);
    send_value(socket, id);
    if (id < 0) continue;
    siginfo_t info{};
    ::waitid(P_PID, static_cast<id_t>(id), &info, WEXITED | WNOWAIT);
    char byte = 0;
    send_value(socket, byte);
    receive_value(socket, byte);
    Launcher::Ending ending{};
    rusage usage{};
    ::wait4(id, &ending.status, 0, &usage);
    ending.peak_bytes = static_cast<std::uint64_t>(usage.ru_maxrss) << 10;
    send_value(socket, ending);
  }
  ::_exit(0);
}

}  // namespace

Launcher::Launcher(std::vector<std::string> command, std::uint64_t stack_bytes)
    : program_(command.front()) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  std::array<int, 2> ends{};
  check(::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) == 0);
  socket_ = FileDescriptor(ends[0]);
  const FileDescriptor helpers_end(ends[1]);
  helper_ = ::fork();
  check(helper_ >= 0);
  if (helper_ == 0) {
    socket_ = FileDescriptor();
    serve(helpers_end.get(), arguments.data(), stack_bytes);
  }
}

Launcher::~Launcher() {
  kill_command();
  ::shutdown(socket_.get(), SHUT_RDWR);
  TEMP_FAILURE_RETRY(::waitpid(helper_, nullptr, 0));
}

pid_t Launcher::start(const std::array<FileDescriptor, 3>& streams) {
  pid_t id = 0;
  check(
      StreamMessage().send(socket_.get(), {streams[0].get(), streams[1].get(), streams[2].get()}) &&
      receive_value(socket_.get(), id));
  if (id < 0) {
    const bool is_here = -id == ENOENT && program_.find('/') == std::string::npos &&
                         ::access(program_.c_str(), X_OK) == 0;
    throw InvalidArgument("cannot start " + program_ + ": " + std::generic_category().message(-id) +
                          (is_here ? "; write ./" + program_ : ""));
  }
  return command_ = id;
}

Launcher::Ending Launcher::finish() {
  kill_command();
  char byte = 0;
  Ending ending{};
  check(receive_value(socket_.get(), byte) && send_value(socket_.get(), byte) &&
        receive_value(socket_.get(), ending));
  return ending;
}

void Launcher::kill_command() {
  if (command_ == 0) return;
  ::kill(-command_, SIGKILL);
  ::kill(command_, SIGKILL);  // It may have left its group.
  command_ = 0;
}

}  // namespace solitaire
