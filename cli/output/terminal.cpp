#include "cli/output/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "cli/output/text.hpp"
#include "core/system/files.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::cli {
namespace {

constexpr double kSecondsBetweenUpdates = 0.1;

void overwrite_line(std::string_view text) {
  static_cast<void>(write_all(STDERR_FILENO, format_text("\r{}\x1B[K", text)));
}

}  // namespace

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

Progress::Progress(std::string label)
    : label_(std::move(label)), on_terminal_(::isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (shown_) overwrite_line("");
}

void Progress::update(double done) {
  if (!on_terminal_ || done <= 0 || seconds_since(last_shown_) < kSecondsBetweenUpdates) return;
  last_shown_ = Clock::now();
  shown_ = true;
  const double left = std::max(1.0, elapsed_seconds() * (1 - done) / done);
  overwrite_line(
      format_text("{} {:.0f}%, about {} left", label_, std::floor(100 * done), duration(left)));
}

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace solitaire::cli
