#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <exception>
#include <new>

#include "cli/commands/commands.hpp"
#include "cli/common/signals.hpp"
#include "cli/output/terminal.hpp"
#include "solitaire/errors.hpp"

namespace solitaire::cli {
namespace {

// A file that took a closed stream's number would be read or written in its stead. These stand-ins
// are open the wrong way, so using them still fails.
void occupy_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(stream, F_GETFD) < 0)
      ::open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

Exit run(int count, const char* const* arguments) {
  occupy_closed_streams();
  // A file-size limit should be a failed write, and a solver's end should be ours to collect.
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);
  try {
    CommandLine program;
    for (const auto add : {add_build, add_query, add_solve, add_verify, add_info, add_reach,
                           add_generate, add_stress, add_upgrade}) {
      add(program);
    }
    return program.run(count, arguments);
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
