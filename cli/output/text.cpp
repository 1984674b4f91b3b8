#include "cli/output/text.hpp"

#include <algorithm>
#include <cctype>
#include <ranges>

#include "core/system/format_text.hpp"

namespace solitaire::cli {

std::string excerpt(std::string_view text, std::size_t limit) {
  std::string shown;
  for (const char each : text.substr(0, limit)) {
    const auto byte = static_cast<unsigned char>(each);
    shown += std::isprint(byte) != 0 ? std::string(1, each) : format_text("\\x{:02X}", byte);
  }
  return text.size() > limit ? shown + "..." : shown;
}

std::string without_controls(std::string text) {
  std::ranges::replace_if(text, [](unsigned char byte) { return std::iscntrl(byte) != 0; }, '?');
  return text;
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](unsigned char byte) {
    return std::isalnum(byte) != 0 ||
           std::string_view("_-+./:,@%").contains(static_cast<char>(byte));
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string word = "'";
  for (const char byte : text) word += byte == '\'' ? R"('\'')" : std::string(1, byte);
  return word + '\'';
}

std::string grouped(std::uint64_t number) {
  if (number < 1000) return std::to_string(number);
  return format_text("{},{:03}", grouped(number / 1000), number % 1000);
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return format_text("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

std::string byte_size(std::uint64_t bytes) {
  const auto size = static_cast<double>(bytes);
  if (size >= 1e9) return format_text("{:.1f} GB", size / 1e9);
  return size >= 1e6 ? format_text("{:.0f} MB", size / 1e6) : format_text("{:.0f} kB", size / 1e3);
}

std::string duration(double seconds) {
  if (seconds >= 120) return format_text("{:.0f} min", seconds / 60);
  if (seconds >= 1) return format_text("{:.1f} s", seconds);
  if (seconds >= 1e-3) return format_text("{:.1f} ms", seconds * 1e3);
  return format_text("{:.1f} us", seconds * 1e6);
}

std::string counts_by_distance(std::span<const std::uint64_t> counts) {
  std::string text;
  for (const auto [distance, count] : std::views::enumerate(counts)) {
    text += format_text("{} {}\n", distance, count);
  }
  return text;
}

}  // namespace solitaire::cli
