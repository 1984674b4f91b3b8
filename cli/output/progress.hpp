#pragma once

#include <chrono>
#include <string>

namespace solitaire::cli {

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

}  // namespace solitaire::cli
