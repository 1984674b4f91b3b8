#include "cli/output/progress.hpp"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <string_view>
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

Progress::Progress(std::string label)
    : label_(std::move(label)), on_terminal_(::isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (shown_) static_cast<void>(write_all(STDERR_FILENO, "\r\x1B[K"));
}

void Progress::update(double done) {
  if (!on_terminal_ || done <= 0 || seconds_since(last_shown_) < kSecondsBetweenUpdates) return;
  last_shown_ = Clock::now();
  shown_ = true;
  const double left = std::max(1.0, elapsed_seconds() * (1 - done) / done);
  overwrite_line(
      format_text("{} {:.0f}%, about {} left", label_, std::floor(100 * done), duration(left)));
}

}  // namespace solitaire::cli
