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

// A header, tried on a row.
struct Trial {
  Table table;        // The header, with the row's dialect and width if it fits.
  bool fits = false;  // Whether the row has a cell for each name.
  Tokens tokens{};    // What the layout picks from the row.
  bool finds_numbers = false;
};

Trial try_on(const Table& header, std::string_view row) {
  const std::size_t names = filled_width(header.names);
  const std::vector<std::size_t>& columns = header.layout.columns;
  const std::size_t used = columns.empty() ? names : std::ranges::max(columns) + 1;
  for (const Dialect dialect : {header.dialect, Dialect::of(row)}) {
    const Tokens cells = dialect.cells_in(row);
    // After an ignored last column, one more cell could as well mean that the row is shifted.
    const std::size_t width = used == names ? filled_width(cells) : cells.size();
    if (cells.size() < std::max(names, used) || width > header.names.size()) {
      if (columns.empty() && names < kManyNames) break;
      continue;
    }
    Trial trial{{dialect, header.names, header.layout}, true};
    trial.table.names.resize(cells.size());
    for (const std::size_t column : columns) {
      split_cell(cells[column].substr(0, cells[column].find('#')), trial.tokens);
    }
    trial.finds_numbers = !columns.empty() && std::ranges::none_of(trial.tokens, is_word) &&
                          trial.tokens.size() == columns.size() * header.layout.numbers_per_cell;
    return trial;
  }
  return {header};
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
  if (try_on(line, row).fits) return true;
  // Over rows of another width, names in the usual order only explain the numbers.
  if (is_in_usual_order(line)) return false;
  const std::vector<std::size_t>& columns = line.layout.columns;
  const std::size_t names =
      line.dialect.delimiter == ' ' ? columns.size() : filled_width(line.names);
  return names >= kManyNames || !std::ranges::is_sorted(columns);
}

}  // namespace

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
  for (const std::string_view token : tokens) {
    if (const std::optional<double> number = number_in(token)) ++counts[*number];
  }
  if (counts.size() < 2 || counts.size() % pieces != 0) return false;
  double next = counts.contains(0) ? 0 : 1;
  return std::ranges::all_of(counts, [&](const auto& each) {
    return each.first == next++ && each.second == counts.begin()->second;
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
  return chosen_.empty() ? find_layout(names, pieces_) : choose_layout(names, chosen_, pieces_);
}

// A table's first row is data even if its other cells make it look like a title.
bool Header::is_first_row(std::string_view text) const {
  if (!chosen_.empty() && try_on(read_line(text), text).finds_numbers)
    return !numbers_the_columns(text);
  if (lines_.empty()) return try_on(comment_, text).finds_numbers;
  const Line& above = lines_.back();
  const Trial trial = try_on(above, text);
  if (!trial.fits || above.layout.columns.empty()) return false;
  if (trial.finds_numbers) return true;
  // A second header row must be certain by itself or, with --columns, be under names that repeat.
  return chosen_.empty() ? !read_line(text).layout.names_sides
                         : !names_repeat(above.names, above.layout);
}

// NumPy writes its header as a comment. But a remark such as "new start" is not a header.
void Header::take_comment(std::string_view text) {
  tokens_in(text);  // This throws if the comment is a spreadsheet's #N/A.
  if (!chosen_.empty()) return;
  Line line = read_line(text.substr(std::min(text.find_first_not_of("#/ "), text.size())));
  if (line.dialect.delimiter == ' ' && line.layout.numbers_per_cell == 2 * pieces_) return;
  if (line.layout.columns.size() >= comment_.layout.columns.size()) comment_ = std::move(line);
}

Header::Kind Header::take(std::string_view text, std::uint64_t line_number) {
  if (is_comment(text)) {
    if (!lines_.empty() && try_on(lines_.back(), text).finds_numbers) return Kind::kRow;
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
  const Trial comment = try_on(comment_, row);
  if (comment.finds_numbers && !is_in_usual_order(comment_)) return comment.table;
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
  const Trial trial = try_on(header, row);
  const Tokens& tokens = trial.tokens;
  if (is_mostly_words(tokens)) refuse(header, "the next row has words in place of numbers");
  if (names_repeat(header.names, header.layout) && numbers_the_pieces(tokens, pieces_)) {
    refuse(header, kNumbersPieces);
  }
  const std::size_t per_cell = tokens.size() / columns.size();
  if (tokens.size() % columns.size() == 0 && per_cell != 0 &&
      per_cell < std::min<std::size_t>(3, numbers_per_cell)) {
    refuse(header, "its columns hold less than a pair per row");
  }
  return trial.table;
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
