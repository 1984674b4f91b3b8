// Standard output and standard error.
#pragma once

#include <cstddef>
#include <exception>
#include <string>
#include <string_view>

namespace solitaire::cli {

/// Whoever was reading the output has gone.
class ClosedPipe : public std::exception {};

/// Writes to standard output at once. Throws IoError or ClosedPipe.
void print(std::string_view text);

/// "solitaire-db: MESSAGE" and a line end, safe to show.
std::string message_line(std::string_view message);

/// Writes a message_line() to standard error.
void print_note(std::string_view message);

/// What standard output can show.
struct Screen {
  std::size_t width = 80;
  bool colour = false;

  /// COLUMNS or else the terminal's width; colour only on a terminal, and never with NO_COLOR.
  static Screen detect();
};

/// The variable's value; empty if it is not set.
std::string_view environment(const char* name);

}  // namespace solitaire::cli
