// Kinds of bytes and words, the same in every locale.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace solitaire::cli {

constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool is_lower(char byte) { return byte >= 'a' && byte <= 'z'; }
constexpr bool is_upper(char byte) { return byte >= 'A' && byte <= 'Z'; }
constexpr bool is_ascii(char byte) { return (byte & 0x80) == 0; }

/// Counts every character beyond ASCII as one.
constexpr bool is_letter(char byte) { return is_lower(byte) || is_upper(byte) || !is_ascii(byte); }

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, word) != choices.end();
}

}  // namespace solitaire::cli
