#include "cli/common/signals.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <climits>
#include <csignal>
#include <cstdlib>

#include "core/system/files.hpp"

namespace solitaire::cli {
namespace {

std::array<char, 16384> crash_message;
std::size_t crash_message_size = 0;
int crash_status = EXIT_FAILURE;
std::atomic<int> pending_signal = 0;
std::array<char, PATH_MAX> unfinished_file;

void on_bus_error(int signal, siginfo_t* info, void* /*context*/) {
  if (info->si_code != BUS_ADRERR) die_of(signal);
  static_cast<void>(write_all(STDERR_FILENO, {crash_message.data(), crash_message_size}));
  std::_Exit(crash_status);
}

void on_interrupt(int signal) { pending_signal = signal; }

void on_kill(int signal) {
  ::unlink(unfinished_file.data());
  die_of(signal);
}

// Only a signal that would end the program at once is caught. One that is ignored stays so, because
// nohup and background jobs rely on that.
void catch_signals(std::initializer_list<int> signals, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART | SA_NODEFER;
  for (const int signal : signals) {
    struct sigaction before{};
    ::sigaction(signal, nullptr, &before);
    if (before.sa_handler == SIG_DFL) ::sigaction(signal, &action, nullptr);
  }
}

}  // namespace

void exit_on_unreadable_map(std::string_view message, int status) {
  crash_message_size = message.copy(crash_message.data(), crash_message.size());
  crash_status = status;
  struct sigaction action{};
  action.sa_sigaction = on_bus_error;
  action.sa_flags = SA_SIGINFO | SA_NODEFER;
  ::sigaction(SIGBUS, &action, nullptr);
}

void defer_interrupts() { catch_signals({SIGINT, SIGTERM, SIGHUP}, on_interrupt); }

void throw_if_interrupted() {
  if (const int signal = pending_signal) throw Interrupted(signal);
}

void remove_if_killed(std::string_view file) {
  unfinished_file[file.copy(unfinished_file.data(), unfinished_file.size() - 1)] = '\0';
  catch_signals({SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}, on_kill);
}

void die_of(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  std::_Exit(128 + signal);
}

}  // namespace solitaire::cli
