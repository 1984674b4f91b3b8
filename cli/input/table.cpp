#include "cli/input/table.hpp"

#include <algorithm>
#include <array>

#include "cli/output/text.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::cli {
namespace {

// Returns the number in an entry of --columns, or 0 if the entry is a name.
std::size_t column_number(const std::string& entry) {
  const bool is_number = !entry.empty() && entry.size() < 6 && std::ranges::all_of(entry, is_digit);
  return is_number ? std::stoul(entry) : 0;
}

}  // namespace

Dialect Dialect::of(std::string_view row) {
  const auto cells = [row](char choice) { return Dialect{choice}.cells_in(row).size(); };
  // Cells between tabs often hold unquoted commas.
  constexpr std::string_view kDelimiters = "\t;|,";
  const char best = cells('\t') > 2 ? '\t' : *std::ranges::max_element(kDelimiters, {}, cells);
  if (cells(best) == 1) return {' '};
  return {best, best == '|' && trimmed(row).starts_with('|') && trimmed(row).ends_with('|')};
}

std::string_view Dialect::split(std::string_view text, Tokens& cells) const {
  cells.clear();
  std::size_t end = 0;
  for (;; ++end) {
    const std::size_t start = end;
    while (end < text.size() && text[end] == ' ') ++end;
    while (end < text.size() && text[end] == '"') {
      end = std::min(text.find('"', end + 1), text.size() - 1) + 1;
    }
    while (end < text.size() && text[end] != delimiter && !is_line_end(text[end])) ++end;
    const std::string_view cell(text.data() + start, end - start);
    cells.push_back(delimiter == ' ' || has_border ? trimmed(cell) : cell);
    if (end == text.size() || text[end] != delimiter) break;
  }
  if ((delimiter == ' ' || has_border) && cells.size() > 1 && cells.back().empty())
    cells.pop_back();
  if (has_border && cells.size() > 1 && cells[0].empty()) cells.erase(cells.begin());
  return text.substr(end);
}

Tokens Dialect::cells_in(std::string_view row) const {
  Tokens cells;
  split(row, cells);
  return cells;
}

std::string_view unquoted(std::string_view cell, std::string& buffer) {
  if (!trimmed(cell).starts_with('"')) return cell;
  cell = trimmed(cell).substr(1);
  if (cell.ends_with('"')) cell.remove_suffix(1);
  if (!std::ranges::contains(cell, '"')) return cell;
  buffer.clear();
  for (std::size_t index = 0; index < cell.size(); ++index) {
    buffer += cell[index];
    if (cell.substr(index).starts_with(R"("")")) ++index;
  }
  return buffer;
}

void split_cell(std::string_view cell, Tokens& tokens) {
  while (!(cell = split_tokens(cell, tokens)).empty()) {
    cell.remove_prefix(std::min(cell.find_first_of("\r\n"), cell.size() - 1) + 1);
  }
}

Names parse_columns(std::string_view list, const Game& game) {
  Names chosen;
  if (list.empty()) return chosen;
  for (std::string buffer; const std::string_view cell : Dialect().cells_in(list)) {
    const std::string entry(unquoted(trimmed(cell), buffer));
    const std::size_t dash = entry.find('-');
    const std::size_t first = column_number(entry.substr(0, dash));
    const std::size_t last =
        dash == std::string::npos ? first : column_number(entry.substr(dash + 1));
    if (entry.find_first_not_of("0123456789-") != std::string::npos) {
      chosen.push_back(entry);
    } else if (first == 0 || first > last) {
      throw InvalidArgument("--columns: '" + excerpt(entry) +
                            "' is not a name, a number from 1, or a range such as 3-18");
    } else {
      for (std::size_t each = first; each <= last; ++each) chosen.push_back(std::to_string(each));
    }
  }
  if (!can_hold_pair(chosen.size(), static_cast<std::size_t>(game.pieces()))) {
    throw InvalidArgument(format_text(
        "--columns lists {}; a pair of {} is 2 positions, {} squares or {} coordinates",
        counted(chosen.size(), "column"), game.name(), 2 * game.pieces(), 4 * game.pieces()));
  }
  return chosen;
}

Layout choose_layout(const Names& names, const Names& chosen, std::size_t pieces) {
  Layout layout{{}, 4 * pieces / chosen.size()};
  for (const std::string& entry : chosen) {
    std::size_t column = column_number(entry) - 1;
    if (column_number(entry) == 0 && std::ranges::count(names, entry) == 1) {
      column = static_cast<std::size_t>(std::ranges::find(names, entry) - names.begin());
    }
    if (column >= names.size() || std::ranges::contains(layout.columns, column)) return {};
    layout.columns.push_back(column);
  }
  return layout;
}

void Table::pick_numbers(const Tokens& cells, Tokens& numbers) const {
  // A stray quote that a later row closes would hide the rows between.
  for (std::string_view cell : cells) {
    if (cell.size() <= 2) continue;
    cell = trimmed(cell);
    if (cell.starts_with('"') && count_lines(cell) != 0 &&
        (!cell.ends_with('"') || std::ranges::count(cell, '"') % 2 != 0)) {
      throw InvalidArgument(R"(a quote is not closed; write a quote within a quoted cell as "")");
    }
  }
  // A comment after the row's last number may hold delimiters.
  const std::size_t last = names.size() - 1;
  const auto ends_in_comment = [&] {
    return std::ranges::max(layout.columns) == last &&
           (cells[last].find_first_of("#/") != std::string_view::npos ||
            is_comment(cells[last + 1]));
  };
  if (cells.size() < names.size() || (cells.size() > names.size() && !ends_in_comment())) {
    throw InvalidArgument(
        format_text("{} where the table has {}; keep empty cells, and quote a cell that holds '{}'",
                    counted(cells.size(), "cell"), names.size(), excerpt({&dialect.delimiter, 1})));
  }
  for (const std::size_t column : layout.columns) {
    const std::size_t before = numbers.size();
    split_cell(cells[column], numbers);
    if (numbers.size() - before == layout.numbers_per_cell) continue;
    const std::span found = std::span(numbers).subspan(before);
    const std::string cell = format_text("cell {} ({})", column + 1, excerpt(names[column]));
    if (found.empty()) throw InvalidArgument("a number is missing: " + cell + " is empty");
    constexpr std::array kContents{"a coordinate", "a square", "a position"};
    check_numbers(found, layout.numbers_per_cell);
    throw InvalidArgument(
        format_text("{} holds {} where {} has {}: '{}'", cell, counted(found.size(), "number"),
                    kContents[std::min(layout.numbers_per_cell, kContents.size()) - 1],
                    layout.numbers_per_cell, excerpt(cells[column])));
  }
}

}  // namespace solitaire::cli
