#include "cli/input/table.hpp"

#include <algorithm>
#include <utility>

#include "cli/input/tokenizer.hpp"
#include "cli/output/text.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::cli {
namespace {

std::size_t skip_spaces(std::string_view text, std::size_t index) {
  while (index < text.size() && text[index] == ' ') ++index;
  return index;
}

inline std::string_view take_cell(std::string_view& text, char delimiter) {
  text.remove_prefix(skip_spaces(text, 0));
  std::size_t quoted = 0;
  while (quoted < text.size() && text[quoted] == '"') {
    quoted = std::min(text.find('"', quoted + 1), text.size() - 1) + 1;
  }
  std::size_t end = quoted;
  while (end < text.size() && text[end] != delimiter && !is_line_end(text[end])) ++end;
  const std::string_view cell(text.data(), end);
  text.remove_prefix(end);
  return cell;
}

bool take_delimiter(std::string_view& text, char delimiter) {
  if (!text.starts_with(delimiter)) return false;
  text.remove_prefix(skip_spaces(text, 1));
  return delimiter != ' ' || (!text.empty() && !is_line_end(text[0]));
}

}  // namespace

void take_cells(std::string_view& text, char delimiter, Cells& cells) {
  do {
    cells.push_back(take_cell(text, delimiter));
  } while (take_delimiter(text, delimiter));
}

std::uint64_t count_lines(std::string_view text) {
  std::uint64_t lines = 0;
  for (char before = 0; const char byte : text) {
    lines += byte == '\r' || (byte == '\n' && before != '\r');
    before = byte;
  }
  return lines;
}

Table::Table(TableLayout layout, PairBuilder& builder)
    : layout_(std::move(layout)),
      builder_(builder),
      first_(std::ranges::min(layout_.columns)),
      last_(std::ranges::max(layout_.columns)) {}

std::uint64_t Table::take_rows(std::string_view& text, std::size_t most) {
  std::uint64_t rows = 0;
  while (rows < most && take_shaped_row(text)) ++rows;
  if (rows != 0) return rows;
  const std::string_view line(text.data(), std::ranges::find_if(text, is_line_end));
  if (line.size() == text.size()) return 0;
  std::string_view rest = to_ascii(line, storage_);
  const bool blank = rest.find_first_not_of(" \t\x1A,;|`\"") == std::string_view::npos &&
                     std::ranges::count(rest, '"') % 2 == 0;
  cells_.clear();
  if (blank || (is_comment(line) && (first_ > 0 || tokens_in(rest).empty()))) {
    take_cells(rest, layout_.delimiter, cells_);
    if (first_ > 0 && cells_.size() == layout_.width && line.starts_with('#') && line[1] != ' ') {
      throw InvalidArgument(
          "this could be a row or a comment; quote its first cell, or put a space after the #");
    }
    text.remove_prefix(line.size() + 1);
    return 1;
  }
  take_cells(rest = text, layout_.delimiter, cells_);
  if (rest.empty()) return 0;
  add_cells();
  const std::string_view row(text.data(), rest.data() + 1);
  text.remove_prefix(row.size());
  return count_lines(row);
}

// Takes only a row of one line whose coordinates match the shape.
bool Table::take_shaped_row(std::string_view& text) {
  const char delimiter = layout_.delimiter;
  std::string_view rest = text.substr(skip_spaces(text, 0));
  if (is_comment(rest)) return false;
  const auto skip_cell = [&] {
    const std::string_view cell = take_cell(rest, delimiter);
    return !cell.starts_with('"') || count_lines(cell) == 0;
  };
  for (std::size_t column = 0; column < first_; ++column) {
    if (!skip_cell() || !take_delimiter(rest, delimiter)) return false;
  }
  std::string_view coordinates = rest;
  if (!shape_.matches(rest)) return false;
  rest.remove_prefix(shape_.bytes());
  for (std::size_t column = last_ + 1; column < layout_.width; ++column) {
    if (!take_delimiter(rest, delimiter) || !skip_cell()) return false;
  }
  if (rest.empty() || !is_line_end(rest[0])) return false;
  if (builder_.add_repeats(shape_, coordinates, 1) == 0) return false;
  text = rest.substr(1);
  return true;
}

void Table::add_cells() {
  // A stray quote that a later row closes would hide the rows between.
  for (const std::string_view cell : cells_) {
    if (cell.starts_with('"') && count_lines(cell) != 0 &&
        (cell[cell.find_last_not_of(' ')] != '"' || std::ranges::count(cell, '"') % 2 != 0)) {
      throw InvalidArgument(R"(a quote is not closed; write a quote within a quoted cell as "")");
    }
  }
  if (cells_.size() != layout_.width) {
    throw InvalidArgument(format_text(
        "{} where the table has {}; keep empty cells, and quote a cell that holds '{}'",
        counted(cells_.size(), "cell"), layout_.width, excerpt({&layout_.delimiter, 1})));
  }
  const std::size_t share = 2 * builder_.size() / layout_.columns.size();
  parts_.clear();
  for (const std::size_t column : layout_.columns) {
    std::string_view cell = to_ascii(parts_.emplace_back(cells_[column]), storage_);
    std::size_t count = 0;
    Tokenizer tokenizer;
    for (std::string_view token; !(token = tokenizer.next(cell)).empty();) {
      if (const double value = whole_number(token); ++count <= share) builder_.add(token, value);
    }
    if (count == share) continue;
    throw InvalidArgument(format_text("a number is {}: cell {} has {} and needs {}",
                                      count < share ? "missing" : "extra", column + 1, count,
                                      share));
  }
  const std::string_view span(cells_[first_].begin(), cells_[last_].end());
  if (count_lines(span) == 0) shape_.learn(builder_.game(), span, parts_);
}

}  // namespace solitaire::cli
