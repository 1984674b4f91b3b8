#include "cli/input/titles.hpp"

#include <algorithm>
#include <string_view>

#include "cli/input/position_builder.hpp"
#include "cli/input/words.hpp"

namespace solitaire::cli {
namespace {

// What data tools write for a number that they lack.
bool is_missing_value(const Token& token) {
  return is_one_of(token.text, {"NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "<NA>"});
}

bool is_word(const Token& token) {
  return !token.value && !is_digit(token.text[0]) && !is_missing_value(token);
}

// Such as "4" or "4x", but not a year.
bool is_small_number(const Token& token) {
  return token.value ? *token.value < 100 : token.text.size() <= 2 && !is_word(token);
}

// As pandas heads columns that have no names. Without commas it may be a position counted from 0.
bool numbers_columns_from_zero(std::span<const Token> line) {
  double next = 0;
  return line.size() >= 8 && line.back().cell > 0 &&
         std::ranges::all_of(line, [&](const Token& token) { return token.value == next++; });
}

}  // namespace

bool is_title(std::span<const Token> line) {
  const auto any_byte = [&](auto test) {
    return std::ranges::any_of(
        line, [&](const Token& token) { return std::ranges::any_of(token.text, test); });
  };
  if (numbers_columns_from_zero(line)) return true;
  if (line.size() >= 2 && is_small_number(line[0]) && is_small_number(line[1])) return false;
  const auto words = std::ranges::count_if(line, is_word);
  return words > 0 && (any_byte(is_letter) || !any_byte(is_digit)) &&
         words >= std::ranges::count_if(line, is_small_number);
}

void check_not_mistyped(std::span<const Token> title) {
  if (numbers_columns_from_zero(title)) return;
  // A lone letter is more likely a slip than a name, unless a wide line has nothing else.
  const bool letters_are_slips = title.size() <= 2 || std::ranges::any_of(title, is_small_number);
  const auto slips = std::ranges::count_if(title, [&](const Token& token) {
    const bool lone_letter =
        token.text.size() == 1 &&
        std::string_view("rcxyijnRCXYJN").find(token.text) == std::string_view::npos;
    return is_small_number(token) || (letters_are_slips && lone_letter);
  });
  if (2 * slips >= std::ssize(title)) std::ranges::for_each(title, require_whole_number);
}

}  // namespace solitaire::cli
