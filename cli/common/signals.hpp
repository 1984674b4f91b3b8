#pragma once

#include <exception>
#include <string_view>

namespace solitaire::cli {

/// From now on, reading a mapped page that its file has lost writes `message` to standard error and
/// exits with `status`. Every other crash stays a crash.
void exit_on_unreadable_map(std::string_view message, int status);

/// Thrown in place of a signal that would have ended the program, so that it can tidy up first.
struct Interrupted : std::exception {
  explicit Interrupted(int number) : signal(number) {}

  int signal;
};

/// From now on Ctrl-C, a hang-up or a plain kill waits for throw_if_interrupted().
void defer_interrupts();

void throw_if_interrupted();

/// From now on, a signal that ends the program at once removes this file first. A later call takes
/// the place of an earlier one.
void remove_if_killed(std::string_view file);

/// Ends the program as the signal would have.
[[noreturn]] void die_of(int signal);

}  // namespace solitaire::cli
