#include "cli/output/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cstdlib>

#include "cli/output/text.hpp"
#include "core/system/files.hpp"

namespace solitaire::cli {

void print(std::string_view text) {
  const int error = write_all(STDOUT_FILENO, text);
  if (error == EPIPE) throw ClosedPipe();
  if (error != 0) throw_io_error("cannot write to standard output", error);
}

std::string message_line(std::string_view message) {
  return without_controls("solitaire-db: " + std::string(message)) + '\n';
}

void print_note(std::string_view message) {
  // There is nowhere left to report that this failed.
  static_cast<void>(write_all(STDERR_FILENO, message_line(message)));
}

Screen Screen::detect() {
  Screen screen;
  const std::string_view columns = environment("COLUMNS");
  std::size_t width = 0;
  if (std::from_chars(columns.begin(), columns.end(), width).ptr == columns.end() && width > 0) {
    screen.width = width;
  } else if (winsize size{}; ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
    screen.width = size.ws_col;
  }
  screen.colour = ::isatty(STDOUT_FILENO) != 0 && environment("NO_COLOR").empty() &&
                  environment("TERM") != "dumb";
  return screen;
}

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace solitaire::cli
