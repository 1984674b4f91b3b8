// Standard output and standard error.
#pragma once

#include <chrono>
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

/// A line on standard error, if that is a terminal, with the share done and the time left. It is
/// wiped when the object goes.
class Progress {
 public:
  explicit Progress(std::string label);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// `done` runs from 0 to 1.
  void update(double done);

  [[nodiscard]] double elapsed_seconds() const { return seconds_since(created_); }

 private:
  using Clock = std::chrono::steady_clock;

  static double seconds_since(Clock::time_point time) {
    return std::chrono::duration<double>(Clock::now() - time).count();
  }

  std::string label_;
  bool on_terminal_;
  bool shown_ = false;
  Clock::time_point created_ = Clock::now();
  Clock::time_point last_shown_ = created_;
};

/// The variable's value; empty if it is not set.
std::string_view environment(const char* name);

}  // namespace solitaire::cli
