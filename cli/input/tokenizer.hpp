// Cutting a line into tokens. Everything here throws InvalidArgument.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace solitaire::cli {

constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool is_lower(char byte) { return byte >= 'a' && byte <= 'z'; }
constexpr bool is_upper(char byte) { return byte >= 'A' && byte <= 'Z'; }
constexpr bool is_line_end(char byte) { return byte == '\n' || byte == '\r'; }

/// Counts every byte beyond ASCII as a letter.
constexpr bool is_letter(char byte) { return is_lower(byte) || is_upper(byte) || (byte & 0x80); }

/// Whether the line starts with a comment, after any blanks.
constexpr bool is_comment(std::string_view line) {
  while (line.starts_with(' ') || line.starts_with('\t')) line.remove_prefix(1);
  return line.starts_with('#') || line.starts_with("//");
}

/// Whether `word` is in `list`, which has a space before and after each word.
bool is_one_of(std::string_view word, std::string_view list);

/// The text with wide spaces, commas and digits replaced by ASCII ones. May point into `storage`.
std::string_view to_ascii(std::string_view text, std::string& storage);

/// The value of a token such as "4", "-0.5" or "4e0".
std::optional<double> number_in(std::string_view token);

[[noreturn]] void fail_not_whole(std::string_view token);

/// The value of a token that must be a whole number.
inline double whole_number(std::string_view token) {
  if (token.size() == 1 && is_digit(token[0])) return token[0] - '0';
  const std::optional<double> value = number_in(token);
  if (!value || *value != std::trunc(*value)) fail_not_whole(token);
  return *value;
}

/// Reads one line, which may come in parts that split no token. Spaces, quotes and brackets only
/// separate. Tabs, commas, semicolons and bars also end a cell. `#` and `//` start a comment.
struct Tokenizer {
  /// Takes the next token off the front of `text`. Empty if there is none.
  std::string_view next(std::string_view& text) {
    // Most tokens are a digit between spaces.
    if (text.size() < 3 || text[0] != ' ' || !is_digit(text[1]) || text[2] != ' ' || in_comment ||
        !at_token) {
      return scan(text);
    }
    cells = commas = 0;
    text.remove_prefix(2);
    return {text.data() - 1, 1};
  }
  std::string_view scan(std::string_view& text);

  // The separators between the previous token and this one or the end: all that end a cell, and
  // those besides tabs, which may be padding.
  std::uint64_t cells = 0;
  std::uint64_t commas = 0;
  bool after_token = false;
  bool at_token = false;
  bool in_comment = false;
};

std::vector<std::string_view> tokens_in(std::string_view line);

}  // namespace solitaire::cli
