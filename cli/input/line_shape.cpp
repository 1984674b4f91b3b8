#include "cli/input/line_shape.hpp"

#include <algorithm>
#include <array>

#include "cli/input/words.hpp"

namespace solitaire::cli {

void LineShape::learn(std::string_view line, std::span<const std::uint16_t> digits) {
  constexpr std::size_t kWord = sizeof(std::uint64_t);
  forget();
  const std::size_t size = 2 * static_cast<std::size_t>(game_.pieces());
  holds_pair_ = digits.size() == 2 * size;
  if (line.size() < kWord || line.size() > kMaxBytes || (digits.size() != size && !holds_pair_)) {
    return;
  }
  // A full-width digit takes more than its one place.
  if (std::ranges::any_of(digits, [&](auto place) { return !is_ascii(line[place]); })) return;
  bytes_ = line.size();
  digits_.assign(digits.begin(), digits.end());
  std::array<std::uint8_t, kMaxBytes> fixed;
  std::fill_n(fixed.begin(), bytes_, UINT8_MAX);
  for (const std::uint16_t place : digits) fixed[place] = 0;
  words_.clear();
  for (std::size_t next = 0; next < bytes_; next += kWord) {
    const std::size_t offset = std::min(next, bytes_ - kWord);
    words_.push_back(
        {load<std::uint64_t>(&line[offset]), load<std::uint64_t>(&fixed[offset]), offset});
  }
}

}  // namespace solitaire::cli
