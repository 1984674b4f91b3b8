// Cuts text into tokens and reads them as coordinates. Faults throw InvalidArgument.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solitaire/game.hpp"

namespace solitaire::cli {

using Tokens = std::vector<std::string_view>;

/// The most bytes in a table's row or a comment, and in all the titles of a file. A longer line of
/// numbers is taken a pair at a time.
inline constexpr std::size_t kMaxLine = 1 << 19;

/// A fault in the input. The message gives the cause, and the reader adds the place.
struct InputFault : Error {
  InputFault(std::uint64_t at, const std::string& cause, bool shifts = false)
      : Error(cause), line(at), may_shift_pairs(shifts) {}

  std::uint64_t line;    ///< 0 if no line is to blame.
  bool may_shift_pairs;  ///< Whether the cause could lie anywhere, so earlier pairs may be wrong.
};

constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
/// Every byte outside ASCII counts as a letter.
constexpr bool is_letter(char byte) {
  return ((byte | 32) >= 'a' && (byte | 32) <= 'z') || (byte & 0x80) != 0;
}
constexpr bool is_line_end(char byte) { return byte == '\n' || byte == '\r'; }

/// Whether that many cells hold a pair if each has a position, a square or a coordinate.
constexpr bool can_hold_pair(std::size_t cells, std::size_t pieces) {
  return cells == 2 || cells == 2 * pieces || cells == 4 * pieces;
}

constexpr std::string_view trimmed(std::string_view text) {
  while (text.starts_with(' ') || text.starts_with('\t')) text.remove_prefix(1);
  while (text.ends_with(' ') || text.ends_with('\t')) text.remove_suffix(1);
  return text;
}

bool is_comment(std::string_view line);

/// Whether `word` is in `list`, which has a space before and after each word.
bool is_one_of(std::string_view word, std::string_view list);

/// Counts the line ends in the text. CRLF is one line end.
std::uint64_t count_lines(std::string_view text);

/// Appends tokens until there are `most`, or a comment or a line end comes. Returns the rest.
std::string_view split_tokens(std::string_view text, Tokens& tokens, std::size_t most = SIZE_MAX);
Tokens tokens_in(std::string_view line);

/// Returns the value of a token such as "4", "-0.5" or "4e0".
std::optional<double> number_in(std::string_view token);
double whole_number(std::string_view token);

/// Throws unless every token is a whole number. Also throws if the tokens are `group` numbers, or a
/// multiple of that, cut in two at decimal commas.
void check_numbers(std::span<const std::string_view> tokens, std::size_t group);

/// Sets the row or column that is number `index` of a position.
void set_coordinate(const Game& game, std::span<Square> squares, std::size_t index,
                    std::string_view token);

/// Returns text such as "7 numbers where a position of 4 pieces on 8x8 has 8".
std::string wrong_count(const Game& game, std::uint64_t count);

/// Reads one position from arguments, in any form that a line of a file may have.
Position parse_position(const Game& game, const std::vector<std::string>& words);

}  // namespace solitaire::cli
