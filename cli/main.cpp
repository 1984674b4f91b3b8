#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <exception>
#include <new>

#include "cli/common/signals.hpp"
#include "cli/options.hpp"
#include "cli/output/terminal.hpp"
#include "solitaire/errors.hpp"
#include "stress/process.hpp"

namespace solitaire::cli {
namespace {

// If a standard stream is closed, the next file to be opened would get its number, and be read or
// written in its place. So /dev/null takes the number, opened the wrong way so that using it fails.
void occupy_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(stream, F_GETFD) < 0)
      ::open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

Exit run(int count, const char* const* arguments) {
  occupy_closed_streams();
  // Passing a limit on file size must only fail the write, and stress must be able to wait for a
  // solver even if our parent ignores SIGCHLD.
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);
  try {
    if (count > 1 && std::string_view(arguments[1]) == kSuperviseArgument &&
        supervise(arguments + 2)) {
      return Exit::kDone;
    }
    return run_command_line({arguments + 1, arguments + count});
  } catch (const ClosedPipe&) {
    die_of(SIGPIPE);
  } catch (const Interrupted& interrupted) {
    die_of(interrupted.signal);
  } catch (const InvalidArgument& error) {
    print_note(error.what());
    return Exit::kBadInput;
  } catch (const std::bad_alloc&) {
    print_note("out of memory; try fewer --threads, or a smaller --cache where there is one");
  } catch (const std::exception& error) {
    print_note(error.what());
  }
  return Exit::kDatabaseOrIo;
}

}  // namespace
}  // namespace solitaire::cli

int main(int argc, char** argv) { return static_cast<int>(solitaire::cli::run(argc, argv)); }
