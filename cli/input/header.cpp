#include "cli/input/header.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "cli/input/position_builder.hpp"
#include "cli/input/words.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::cli {
namespace {

// A cell with more is a sentence, not a name.
constexpr std::size_t kMaxTokensAName = 4;

// "fromRow1" and "FROM_ROW1" both give "from" and "row".
std::vector<std::string> words_in(std::span<const Token> tokens) {
  std::vector<std::string> words;
  for (const Token& token : tokens) {
    char before = ' ';
    for (const char byte : token.text) {
      if (is_letter(byte)) {
        if (!is_letter(before) || (is_lower(before) && is_upper(byte))) words.emplace_back();
        words.back() += is_upper(byte) ? static_cast<char>(byte - 'A' + 'a') : byte;
      }
      before = byte;
    }
  }
  return words;
}

// Takes the name of an axis off the end of the word and returns that axis; else 0.
char take_axis(std::string& word) {
  constexpr std::array<std::pair<std::string_view, char>, 8> kNames{{{"row", 'r'},
                                                                     {"rows", 'r'},
                                                                     {"\u884C", 'r'},
                                                                     {"col", 'c'},
                                                                     {"cols", 'c'},
                                                                     {"column", 'c'},
                                                                     {"columns", 'c'},
                                                                     {"\u5217", 'c'}}};
  for (const auto& [name, axis] : kNames) {
    if (!word.ends_with(name)) continue;
    word.resize(word.size() - name.size());
    return axis;
  }
  if (word == "i") word = "r";
  if (word == "j") word = "c";
  // A letter for the position may come first, as in "sx1".
  if (word.size() > 2 || !is_one_of(word.substr(word.size() - 1), {"r", "c", "x", "y"})) return 0;
  const char axis = word.back();
  word.pop_back();
  return axis;
}

bool starts_with_one_of(std::string_view name, std::initializer_list<std::string_view> choices) {
  return std::ranges::any_of(choices, [&](auto choice) { return name.starts_with(choice); });
}

}  // namespace

Header::Header(std::span<const Token> line) {
  const bool in_cells = !line.empty() && line.front().cell != line.back().cell;
  while (!line.empty()) {
    std::size_t size = 1;
    while (in_cells && size < line.size() && line[size].cell == line[0].cell) ++size;
    columns_.push_back(name_column(line.first(size)));
    line = line.subspan(size);
  }
}

Header::Column Header::name_column(std::span<const Token> tokens) {
  Column column{.first = tokens[0], .name = {}, .owner = {}};
  std::vector<std::string> words = words_in(tokens);
  for (const std::string& word : words) column.name += word;
  // The axis usually comes last, and "c_row" is the row of piece c.
  for (std::size_t left = words.size(); left > 0 && tokens.size() <= kMaxTokensAName; --left) {
    column.axis = take_axis(words[left - 1]);
    if (column.axis != 0) break;
  }
  for (const std::string& word : words) column.owner += word;
  return column;
}

// "Column1, Column2" and "X1, X2" only count the columns.
bool Header::has_two_axes() const {
  const auto first = std::ranges::find_if(columns_, &Column::axis);
  return std::any_of(first, columns_.end(), [&](const Column& column) {
    return column.axis != 0 && column.axis != first->axis;
  });
}

// One name for as many columns as there are pieces, then another for as many: in any language, all
// the rows and then all the columns.
bool Header::groups_by_axis(std::size_t pieces) const {
  if (pieces < 2 || columns_.size() < 2 * pieces || columns_[0].name.empty() ||
      columns_[0].name == columns_[pieces].name)
    return false;
  for (std::size_t index = 0; index < 2 * pieces; ++index) {
    if (columns_[index].name != columns_[index / pieces * pieces].name) return false;
  }
  return true;
}

// Either of x and y may stand for the row.
bool Header::has_axes_out_of_turn() const {
  return columns_[0].axis == 'c' ||
         std::ranges::adjacent_find(columns_, {}, &Column::axis) != columns_.end();
}

bool Header::has_ends_out_of_turn(std::size_t pieces) const {
  if (columns_.size() < 4) return false;
  if (starts_with_one_of(columns_.front().owner, {"to", "target", "goal", "end", "dest", "dst"}) &&
      starts_with_one_of(columns_.back().owner, {"from", "start", "source", "src"})) {
    return true;
  }
  // Squares that alternate between two owners give each piece's start and target together.
  for (std::size_t index = 0; index < columns_.size(); index += 2) {
    if (columns_[index].owner != columns_[index % 4].owner) return false;
  }
  return pieces > 1 && columns_[0].owner != columns_[2].owner;
}

void Header::check_order(std::size_t pieces) const {
  // A sentence may mention a row or a column without being a header.
  const bool all_coordinates = has_two_axes() && std::ranges::all_of(columns_, &Column::axis);
  if (groups_by_axis(pieces) ||
      (all_coordinates && (has_axes_out_of_turn() || has_ends_out_of_turn(pieces)))) {
    throw InputFault(
        columns_[0].first.line,
        "the header names another order than the one that is read; arrange the columns "
        "as row then column for each piece, and the whole start before the target");
  }
}

void Header::check_columns(std::size_t data_width) const {
  const auto others = std::ranges::count(columns_, 0, &Column::axis);
  if (columns_.size() != data_width || !has_two_axes() || 2 * others > std::ssize(columns_)) return;
  for (const Column& column : columns_) {
    if (column.axis != 0) continue;
    throw InputFault(column.first.line,
                     format_text("the column {} is no row or column of a piece; remove it",
                                 quoted(column.first)));
  }
}

}  // namespace solitaire::cli
