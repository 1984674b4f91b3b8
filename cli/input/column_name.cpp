#include "cli/input/column_name.hpp"

#include <vector>

#include "cli/input/tokenizer.hpp"

namespace solitaire::cli {
namespace {

constexpr std::size_t kMaxWords = 5;
constexpr std::string_view kRows = " row rows 行 ";
constexpr std::string_view kColumns = " col cols column columns 列 ";
constexpr std::string_view kStarts =
    " start starting from initial init source src begin origin before old s 起点 起始 初始 ";
constexpr std::string_view kTargets =
    " target tgt to goal end ending final finish destination dest dst after new t 终点 目标 ";

// "fromRow1" and "FROM_ROW1" both give "from" and "row".
std::vector<std::string> words_in(std::string_view text) {
  std::vector<std::string> words;
  for (char before = ' '; const char byte : text) {
    if (is_letter(byte)) {
      if (!is_letter(before) || (is_lower(before) && is_upper(byte))) words.emplace_back();
      words.back() += is_upper(byte) ? static_cast<char>(byte - 'A' + 'a') : byte;
    }
    before = byte;
  }
  return words;
}

// Takes "row" or "column" off the end of the word.
char take_axis_word(std::string& word) {
  for (std::size_t size = 3; size <= 7 && size <= word.size(); ++size) {
    const std::string end = word.substr(word.size() - size);
    if (!is_one_of(end, kRows) && !is_one_of(end, kColumns)) continue;
    word.resize(word.size() - size);
    return is_one_of(end, kRows) ? 'r' : 'c';
  }
  return 0;
}

// Takes the letter of an axis off a word such as "r", "ax" or "startx".
char take_axis_letter(std::string& word) {
  if (word == "i" || word == "j") word = word == "i" ? "r" : "c";
  const char axis = word.back();
  const std::string rest = word.substr(0, word.size() - 1);
  const bool prefixed = rest.size() <= 1 || is_one_of(rest, kStarts) || is_one_of(rest, kTargets);
  if (!prefixed || !is_one_of({&axis, 1}, " r c x y ")) return 0;
  word = rest;
  return axis;
}

}  // namespace

ColumnName::ColumnName(std::string_view text)
    : is_blank(text.find_first_not_of(" \t\"#") == std::string_view::npos || text == "Unnamed: 0") {
  std::vector<std::string> words = words_in(text);
  if (is_blank || words.size() > kMaxWords) return;
  is_label =
      words.size() == 1 && (words[0].size() == 1 || is_digit(text[text.find_last_not_of('"')]));
  for (const char byte : text) {
    if (is_digit(byte)) number = 10 * number + static_cast<std::uint64_t>(byte - '0');
  }
  // Whole words come first and then the last letter, so "row_c" and "c_r" are the row of piece c.
  for (const auto take : {take_axis_word, take_axis_letter}) {
    for (auto word = words.rbegin(); word != words.rend() && axis == 0; ++word) axis = take(*word);
  }
  for (const std::string& word : words) {
    if (side == 0 && is_one_of(word, kStarts)) side = 's';
    if (side == 0 && is_one_of(word, kTargets)) side = 't';
    stem += word;
  }
  is_label = is_label || side != 0 || axis != 0;
}

}  // namespace solitaire::cli
