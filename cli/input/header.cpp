#include "cli/input/header.hpp"

#include <algorithm>
#include <map>

#include "cli/output/text.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::cli {
namespace {

// A line with this many names is not a title, even if the rows below have another width.
constexpr std::size_t kManyNames = 5;
constexpr std::size_t kMaxTitles = 1000;
constexpr std::string_view kNumbersPieces = "the first row of numbers seems to number the pieces";

// Whether the token is a small number, or what data tools write for a missing one.
bool could_be_coordinate(std::string_view token) {
  if (const auto value = number_in(token)) return *value < 100;
  return is_one_of(token, " ? NA N/A n/a NaN nan NULL null None <NA> ");
}

// A short token such as "4x" is a mistyped number.
bool is_word(std::string_view token) {
  const bool is_typo = is_digit(token[0]) && token.size() < 3;
  return std::ranges::any_of(token, is_letter) && !is_typo && !could_be_coordinate(token);
}

bool is_mostly_words(const Tokens& tokens) {
  const auto words = std::ranges::count_if(tokens, is_word);
  return words > 0 && words >= std::ranges::count_if(tokens, could_be_coordinate);
}

// Returns the number in an entry of --columns, or 0 if the entry is a name.
std::size_t column_number(const std::string& entry) {
  const bool is_number = !entry.empty() && entry.size() < 6 && std::ranges::all_of(entry, is_digit);
  return is_number ? std::stoul(entry) : 0;
}

// Whether the line numbers the columns, as pandas does with "0,1,2,...". Such a line is not data,
// because no coordinate is 0 or more than 8.
bool numbers_the_columns(std::string_view line) {
  if (line.starts_with("Unnamed: 0")) line.remove_prefix(sizeof "Unnamed: 0" - 1);
  std::vector<double> numbers;
  for (const std::string_view token : tokens_in(line.substr(0, line.find('#')))) {
    const std::optional<double> number = number_in(token);
    if (number && !numbers.empty() && *number != numbers.back() + 1) return false;
    if (number) numbers.push_back(*number);
  }
  return numbers.size() >= 10 ||
         (numbers.size() > 1 && numbers[0] == 0 && Dialect::of(line).delimiter != ' ');
}

// Counts the cells, without the blank ones with which a spreadsheet pads a line.
template <typename Cells>
std::size_t filled_width(const Cells& cells) {
  std::size_t width = cells.size();
  while (width > 0 && trimmed(cells[width - 1]).empty()) --width;
  return width;
}

// Returns the header's table with the row's dialect and width, if the row has a cell for each name.
std::optional<Table> fit(const Table& table, std::string_view row) {
  const std::size_t names = filled_width(table.names);
  const std::vector<std::size_t>& columns = table.layout.columns;
  // After an ignored last column, one more cell could as well mean that the row is shifted.
  const bool may_be_padded = columns.empty() || std::ranges::max(columns) + 1 == names;
  for (const Dialect dialect : {table.dialect, Dialect::of(row)}) {
    const Tokens cells = dialect.cells_in(row);
    if (cells.size() >= names &&
        (may_be_padded ? filled_width(cells) : cells.size()) <= table.names.size() &&
        (columns.empty() || std::ranges::max(columns) < cells.size())) {
      Table fitted{dialect, table.names, table.layout};
      fitted.names.resize(cells.size());
      return fitted;
    }
    if (columns.empty() && names < kManyNames) break;
  }
  return std::nullopt;
}

// Returns the tokens in the cells that the header's layout picks from a row, if the row fits.
Tokens tokens_under(const Table& header, std::string_view row) {
  const auto table = header.layout.columns.empty() ? std::nullopt : fit(header, row);
  if (!table) return {};
  const Tokens cells = table->dialect.cells_in(row);
  Tokens tokens;
  for (const std::size_t column : table->layout.columns) {
    split_cell(cells[column].substr(0, cells[column].find('#')), tokens);
  }
  return tokens;
}

bool finds_numbers(const Table& table, std::string_view row) {
  const Tokens tokens = tokens_under(table, row);
  return !tokens.empty() && std::ranges::none_of(tokens, is_word) &&
         tokens.size() == table.layout.columns.size() * table.layout.numbers_per_cell;
}

// Whether every named column holds numbers, in the order of a plain line of numbers.
bool is_in_usual_order(const Table& table) {
  return table.layout.columns.size() == filled_width(table.names) &&
         std::ranges::is_sorted(table.layout.columns);
}

// No column is named "the" or "Format:", nor is one of two named "2", as in "Round 2".
bool is_sentence(const Table& line) {
  const auto is_prose = [&](const std::string& word) {
    return is_one_of(word, " the The of for and with ") || word.ends_with(':') ||
           (line.names.size() == 2 && number_in(word));
  };
  return line.dialect.delimiter == ' ' && std::ranges::any_of(line.names, is_prose);
}

// Tells a header row from a title.
bool is_header(const Table& line, std::string_view row) {
  if (fit(line, row)) return true;
  // Over rows of another width, names in the usual order only explain the numbers.
  if (is_in_usual_order(line)) return false;
  const std::vector<std::size_t>& columns = line.layout.columns;
  const std::size_t names =
      line.dialect.delimiter == ' ' ? columns.size() : filled_width(line.names);
  return names >= kManyNames || !std::ranges::is_sorted(columns);
}

}  // namespace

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

bool is_title(std::string_view line) {
  const Tokens tokens = tokens_in(line);
  if (tokens.empty() || numbers_the_columns(line)) return true;
  if (tokens.size() > 1 && std::ranges::all_of(std::span(tokens).first(2), could_be_coordinate)) {
    return false;
  }
  const bool repeats =
      tokens.size() > 2 && std::ranges::count(tokens, tokens[0]) == std::ssize(tokens);
  return !repeats && is_mostly_words(tokens);
}

bool numbers_the_pieces(const Tokens& tokens, std::size_t pieces) {
  std::map<double, std::size_t> counts;
  for (const std::string_view token : tokens) ++counts[number_in(token).value_or(-1)];
  if (counts.size() < 2 || counts.size() % pieces != 0) return false;
  double next = counts.contains(0) ? 0 : 1;
  return std::ranges::all_of(counts, [&](const auto& each) {
    return each.first == next++ && each.second * counts.size() == tokens.size();
  });
}

Header::Line Header::read_line(std::string_view text, std::uint64_t number) const {
  std::string plain(text);
  for (std::size_t at = 0; (at = plain.find("\uFF0C", at)) != std::string::npos;) {
    plain.replace(at, 3, ",  ");  // Chinese keyboards type this full-width comma.
  }
  Line line{{Dialect::of(plain), {}, {}}, number};
  for (std::string buffer; const std::string_view cell : line.dialect.cells_in(plain)) {
    line.names.emplace_back(unquoted(trimmed(cell), buffer));
  }
  line.layout = layout_of(line.names);
  return line;
}

Layout Header::layout_of(const Names& names) const {
  if (chosen_.empty()) return find_layout(names, pieces_);
  Layout layout{{}, 4 * pieces_ / chosen_.size()};
  for (const std::string& entry : chosen_) {
    std::size_t column = column_number(entry) - 1;
    if (column_number(entry) == 0 && std::ranges::count(names, entry) == 1) {
      column = static_cast<std::size_t>(std::ranges::find(names, entry) - names.begin());
    }
    if (column >= names.size() || std::ranges::count(layout.columns, column) != 0) return {};
    layout.columns.push_back(column);
  }
  return layout;
}

// A table's first row is data even if its other cells make it look like a title.
bool Header::is_first_row(std::string_view text) const {
  if (!chosen_.empty() && finds_numbers(read_line(text), text)) return !numbers_the_columns(text);
  if (lines_.empty()) return finds_numbers(comment_, text);
  const Line& above = lines_.back();
  if (above.layout.columns.empty() || !fit(above, text)) return false;
  // A second header row must be certain by itself or, with --columns, be under names that repeat.
  if (!chosen_.empty())
    return !names_repeat(above.names, above.layout) || finds_numbers(above, text);
  return finds_numbers(above, text) || !read_line(text).layout.names_sides;
}

// NumPy writes its header as a comment. But a remark such as "new start" is not a header.
void Header::take_comment(std::string_view text) {
  tokens_in(text);  // This throws if the comment is a spreadsheet's #N/A.
  if (!chosen_.empty() && column_number(chosen_[0]) != 0) return;
  Line line = read_line(text.substr(std::min(text.find_first_not_of("#/ "), text.size())));
  if (line.dialect.delimiter == ' ' && line.layout.numbers_per_cell == 2 * pieces_) return;
  if (line.layout.columns.size() >= comment_.layout.columns.size()) comment_ = std::move(line);
}

Header::Kind Header::take(std::string_view text, std::uint64_t line_number) {
  if (is_comment(text)) {
    if (!lines_.empty() && finds_numbers(lines_.back(), text)) return Kind::kRow;
    take_comment(text);
    return Kind::kText;
  }
  // R and pandas can leave out even the blank name of their index, which starts with "1" or 0.
  if (!lines_.empty() && !lines_.back().names[0].empty()) {
    Line& above = lines_.back();
    const Tokens cells = above.dialect.cells_in(text);
    if (cells.size() == above.names.size() + 1 && is_one_of(cells[0], R"( "1" 0 )")) {
      above.names.emplace(above.names.begin());
      above.layout = layout_of(above.names);
    }
  }
  if (is_first_row(text)) return Kind::kRow;
  std::string flat(text);
  std::ranges::replace_if(flat, is_line_end, ' ');
  if (!is_title(flat)) return Kind::kNumbers;
  bytes_ += text.size();
  if (bytes_ > kMaxLine || lines_.size() == kMaxTitles) {
    throw InvalidArgument("titles fill more than 1,000 lines or 512 KiB, and no pair has come");
  }
  Line line = read_line(text, line_number);
  if (filled_width(line.names) > 1 && !is_sentence(line)) lines_.push_back(std::move(line));
  return Kind::kText;
}

std::optional<Table> Header::table(std::string_view row, std::uint64_t line_number) const {
  std::vector<Line> headers = lines_;
  std::erase_if(headers, [row](const Line& line) { return !is_header(line, row); });
  // A row above might say which columns are the start, unless the last row says so itself.
  if (headers.size() > 1 && chosen_.empty() && !headers.back().layout.names_sides) {
    refuse(headers[0], "it has several rows");
  }
  if (!headers.empty()) return checked(headers.back(), row);
  if (finds_numbers(comment_, row) && !(is_in_usual_order(comment_) && chosen_.empty())) {
    return fit(comment_, row);
  }
  // A pivot table that is printed with spaces has fewer names than columns.
  const Tokens tokens = lines_.empty() ? Tokens() : tokens_in(row.substr(0, row.find('#')));
  if (tokens.size() >= 4 * pieces_ && numbers_the_pieces(tokens, pieces_)) {
    refuse(lines_.back(), kNumbersPieces);
  }
  if (chosen_.empty()) return std::nullopt;
  Line unnamed = read_line(row, line_number);
  for (int number = 0; auto& name : unnamed.names) name = format_text("column{}", ++number);
  return checked(unnamed, row);
}

// Returns the header's table, after a look at its first row.
Table Header::checked(const Line& header, std::string_view row) const {
  const auto& [columns, numbers_per_cell, names_sides] = header.layout;
  if (columns.empty() && !chosen_.empty()) {
    std::string names;
    for (const std::string& name : header.names) names += (names.empty() ? "" : ",") + name;
    throw InputFault(header.number,
                     format_text("--columns must list different columns, each by its number or by "
                                 "a name that no other has; the table has {}: {}",
                                 counted(header.names.size(), "column"), excerpt(names, 200)));
  }
  if (columns.empty()) {
    const bool repeats =
        std::ranges::count(header.names, header.names[filled_width(header.names) - 1]) > 1;
    refuse(header,
           repeats ? "its names repeat" : "its names do not single out one start and one target");
  }
  const Tokens tokens = tokens_under(header, row);
  if (is_mostly_words(tokens)) refuse(header, "the next row has words in place of numbers");
  if (names_repeat(header.names, header.layout) && numbers_the_pieces(tokens, pieces_)) {
    refuse(header, kNumbersPieces);
  }
  const std::size_t per_cell = tokens.size() / columns.size();
  if (tokens.size() % columns.size() == 0 && per_cell != 0 &&
      per_cell < std::min<std::size_t>(3, numbers_per_cell)) {
    refuse(header, "its columns hold less than a pair per row");
  }
  return fit(header, row).value_or(header);
}

void Header::refuse(const Line& header, std::string_view cause) const {
  throw InputFault(
      header.number,
      format_text(
          "the header does not say which number is which: {}; a table needs one header row and a "
          "pair per row, in columns named start and target, or start_row1, start_col1, ... "
          "target_col{}, or listed with --columns; put # before a line to skip it",
          cause, pieces_));
}

}  // namespace solitaire::cli
