#include "cli/input/titles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "cli/input/position_builder.hpp"

namespace solitaire::cli {
namespace {

bool is_digit(unsigned char byte) { return std::isdigit(byte) != 0; }
bool is_letter(unsigned char byte) { return std::isalpha(byte) != 0 || byte >= 0x80; }

bool is_word(const Token& token) {
  return !token.value && !is_digit(static_cast<unsigned char>(token.text[0]));
}

// Such as "4" or "4x", but not a year.
bool is_small_number(const Token& token) {
  return token.value ? *token.value < 100 : token.text.size() <= 2 && !is_word(token);
}

// "fromRow1" and "FROM_ROW1" both give "from" and "row".
std::vector<std::string> words_in(std::string_view text) {
  std::vector<std::string> words;
  unsigned char before = ' ';
  for (const char each : text) {
    const auto byte = static_cast<unsigned char>(each);
    if (is_letter(byte)) {
      if (!is_letter(before) || (std::islower(before) != 0 && std::isupper(byte) != 0)) {
        words.emplace_back();
      }
      words.back() += static_cast<char>(std::tolower(byte));
    }
    before = byte;
  }
  return words;
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, word) != choices.end();
}

// 'r', 'c', 'x' or 'y' if the token names that coordinate, else 0.
char axis_of(const Token& token) {
  char axis = 0;
  for (const std::string& word : words_in(token.text)) {
    if (word.ends_with("row") || word == "rows") return 'r';
    if (word.ends_with("col") || word.ends_with("column") || is_one_of(word, {"cols", "columns"})) {
      return 'c';
    }
    // A letter for the position may come first, as in "sx1".
    if (word.size() <= 2 && is_one_of(word.substr(word.size() - 1), {"r", "c", "x", "y"})) {
      axis = word.back();
    }
  }
  return axis;
}

// Whether a column of the start comes after one of the target.
bool mixes_positions(std::span<const Token> line) {
  bool in_target = false;
  for (const Token& token : line) {
    for (const std::string& word : words_in(token.text)) {
      if (is_one_of(word, {"to", "target", "goal", "end", "dst", "b"})) in_target = true;
      if (in_target && is_one_of(word, {"from", "start", "source", "src", "a"})) return true;
    }
  }
  return false;
}

bool numbers_columns_from_zero(std::span<const Token> line) {
  double next = 0;
  return line.size() > 8 &&
         std::ranges::all_of(line, [&](const Token& token) { return token.value == next++; });
}

}  // namespace

bool is_title(std::span<const Token> line) {
  const auto any_byte = [&](auto test) {
    return std::ranges::any_of(
        line, [&](const Token& token) { return std::ranges::any_of(token.text, test); });
  };
  if (!any_byte(is_digit) || numbers_columns_from_zero(line)) return true;
  const auto words = std::ranges::count_if(line, is_word);
  return any_byte(is_letter) && words > 0 && words >= std::ranges::count_if(line, is_small_number);
}

void check_column_order(std::span<const Token> line, std::size_t position_size) {
  std::string axes;
  for (const Token& token : line) {
    if (const char axis = axis_of(token)) axes += axis;
  }
  // A sentence may mention a row or a column without being a header.
  if (axes.size() < 2 ||
      (axes.size() < line.size() && axes.size() < std::max<std::size_t>(position_size, 4))) {
    return;
  }
  // Either of x and y may stand for the row.
  const bool alternates = std::ranges::adjacent_find(axes) == axes.end();
  if (alternates && axes.front() != 'c' && !mixes_positions(line)) return;
  throw InputFault(line.front().line,
                   "the header names another order than the one that is read; arrange the columns "
                   "as row then column for each piece, and the start before the target");
}

void check_against_data(std::span<const Token> title) {
  if (numbers_columns_from_zero(title)) return;
  const bool names_axes = std::ranges::count_if(title, axis_of) >= 2;
  for (const Token& token : title) {
    if (names_axes && axis_of(token) == 0) {
      throw InputFault(
          token.line,
          fmt::format("the column {} is no row or column of a piece; remove it", quoted(token)));
    }
  }
  // A lone letter is more likely a slip than a name, unless a wide line has nothing else.
  const bool letters_are_slips = title.size() <= 2 || std::ranges::any_of(title, is_small_number);
  const auto slips = std::ranges::count_if(title, [&](const Token& token) {
    return is_small_number(token) ||
           (letters_are_slips && token.text.size() == 1 &&
            !is_one_of(token.text, {"i", "j", "n"}) && axis_of(token) == 0);
  });
  if (2 * slips >= std::ssize(title)) std::ranges::for_each(title, require_whole_number);
}

}  // namespace solitaire::cli
