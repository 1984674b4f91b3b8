#include "cli/input/header.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "core/system/format_text.hpp"

namespace solitaire::cli {
namespace {

constexpr std::string_view kRows = " row rows 行 ";
constexpr std::string_view kColumns = " col cols column columns 列 ";
constexpr std::string_view kStarts =
    " start starting from initial init source src begin origin before old current s 起点 起始 "
    "初始 ";
constexpr std::string_view kTargets =
    " target tgt to goal end ending final finish destination dest dst after new next t 终点 目标 ";

bool is_lower(char byte) { return byte >= 'a' && byte <= 'z'; }
bool is_upper(char byte) { return byte >= 'A' && byte <= 'Z'; }
bool is_letter(char byte) { return is_lower(byte) || is_upper(byte) || (byte & 0x80) != 0; }

bool is_blank(std::string_view cell) {
  return cell.find_first_not_of(" \t\"#") == std::string_view::npos || cell == "Unnamed: 0";
}

// A small number, or what data tools write for one that they lack.
bool could_be_coordinate(std::string_view token) {
  if (const auto value = number_in(token)) return *value < 100;
  return is_one_of(token, " ? NA N/A n/a NaN nan NULL null None <NA> ");
}

template <typename Range, typename Test>
std::size_t count(const Range& range, Test test) {
  return static_cast<std::size_t>(std::ranges::count_if(range, test));
}

Tokens cells_in(std::string_view row, char delimiter) {
  Tokens cells;
  split_cells(row, delimiter, cells);
  return cells;
}

// The separator that makes the most cells; a space only if no other makes two.
char delimiter_in(std::string_view row) {
  constexpr std::string_view kChoices = "\t;|,";
  const char best = *std::ranges::max_element(
      kChoices, {}, [&](char each) { return cells_in(row, each).size(); });
  return cells_in(row, best).size() > 1 ? best : ' ';
}

std::string with_ascii_separators(std::string_view line) {
  std::string text(line);
  for (const std::string_view wide : {"\uFF0C", "\uFF1B", "\u00A0"}) {
    for (std::size_t at = 0; (at = text.find(wide, at)) != std::string::npos;) {
      text.replace(at, wide.size(), wide.size() == 3 ? ",  " : "  ");
    }
  }
  return text;
}

std::size_t count_tokens(std::span<const std::string_view> cells) {
  std::size_t tokens = 0;
  for (const std::string_view cell : cells)
    tokens += tokens_in(cell.substr(0, cell.find('#'))).size();
  return tokens;
}

bool starts_with_index(const Tokens& cells) {
  return cells[0] == "0" || (cells[0] == "\"1\"" && !cells[1].starts_with('"'));
}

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

// Takes one of `ends` off a word such as "row", "ax" or "startx", and returns its axis.
char take_axis(std::string& word, std::string_view ends) {
  for (std::size_t size = 0; size < word.size() && size <= 12; ++size) {
    const std::string start = word.substr(0, size);
    const std::string end = word.substr(size);
    if (!is_one_of(end, ends)) continue;
    if (size > 1 && end.size() == 1 && !is_one_of(start, kStarts) && !is_one_of(start, kTargets))
      continue;
    word = start;
    if (end == "x" || end == "y") return end[0];
    return end == "r" || end == "i" || is_one_of(end, kRows) ? 'r' : 'c';
  }
  return 0;
}

// What tells a square from others: the side, the count of equal names before it, its letters, and
// the tens and the units of its number.
using Piece = std::array<std::size_t, 5>;

struct NamedSquare {
  Piece piece;
  std::size_t row;
  std::size_t column;
};

// The start is told by whichever part of the names splits the squares in halves, as the last digit
// does in "r1_1 ... r4_2". If several do, it is the side, or else one that keeps the file's order.
// Without any, the squares are numbered through. Returns false if the sides are uneven.
bool put_start_first(std::vector<NamedSquare>& squares) {
  const std::size_t half = squares.size() / 2;
  std::vector<NamedSquare> best;
  for (std::size_t part = 0; part < Piece().size(); ++part) {
    std::vector<NamedSquare> sorted = squares;
    const auto value = [part](const NamedSquare& square) { return square.piece[part]; };
    std::ranges::stable_sort(sorted, {}, value);
    if (value(sorted.front()) == value(sorted.back())) continue;
    const bool halves = value(sorted[half - 1]) == value(sorted.front()) &&
                        value(sorted[half]) == value(sorted.back());
    if (part == 0) return halves;
    if (halves && (best.empty() || std::ranges::is_sorted(sorted, {}, &NamedSquare::row)))
      best = sorted;
  }
  if (!best.empty()) squares = best;
  return true;
}

// pandas and R end the names of two merged tables in "_x" and "_y", or ".x" and ".y".
std::string_view without_merge_suffix(std::string_view cell) {
  while (cell.ends_with('"') || cell.ends_with(' ')) cell.remove_suffix(1);
  const bool has_suffix =
      cell.size() > 2 && is_one_of(cell.substr(cell.size() - 2), " _x _y .x .y ");
  return has_suffix ? cell.substr(0, cell.size() - 2) : std::string_view();
}

}  // namespace

std::string_view split_cells(std::string_view text, char delimiter, Tokens& cells) {
  for (std::size_t end = 0;; ++end) {
    while (end < text.size() && text[end] == ' ') ++end;
    const std::size_t start = end;
    while (end < text.size() && text[end] == '"') {
      end = std::min(text.find('"', end + 1), text.size() - 1) + 1;
    }
    while (end < text.size() && text[end] != delimiter && !is_line_end(text[end])) ++end;
    if (delimiter != ' ' || end > start) cells.emplace_back(text.data() + start, end - start);
    if (end == text.size() || text[end] != delimiter) return text.substr(end);
  }
}

std::string_view first_row(std::string_view text, std::string_view line) {
  // The delimiter may show only after a first cell of several lines.
  for (int round = 0; round < 2; ++round) {
    const char delimiter = delimiter_in(line);
    Tokens cells;
    line = {text.data(), split_cells(text, delimiter == ' ' ? ',' : delimiter, cells).data()};
  }
  return line;
}

bool is_comment(std::string_view line) {
  while (line.starts_with(' ') || line.starts_with('\t')) line.remove_prefix(1);
  return line.starts_with('#') || line.starts_with("//");
}

bool is_title(std::string_view line) {
  const Tokens tokens = tokens_in(line);
  // pandas numbers the columns that have no names.
  if (double next = 0;
      tokens.size() >= 4 && delimiter_in(line) != ' ' &&
      std::ranges::all_of(tokens, [&](auto each) { return number_in(each) == next++; })) {
    return true;
  }
  const bool repeats =
      tokens.size() > 2 && count(tokens, [&](auto each) { return each != tokens[0]; }) == 0;
  if (repeats ||
      (tokens.size() > 1 && could_be_coordinate(tokens[0]) && could_be_coordinate(tokens[1])))
    return false;
  const std::size_t words = count(tokens, [](std::string_view token) {
    return count(token, is_letter) > 0 && !is_digit(token[0]) && !could_be_coordinate(token);
  });
  return words > 0 && words >= count(tokens, could_be_coordinate);
}

Header::Name::Name(std::string_view text, std::size_t place) : column(place) {
  std::vector<std::string> words = words_in(text);
  if (words.size() > 5) return;
  // Whole words come first and then the last letter, so "row_c" and "c_r" are the row of piece c.
  for (const std::string_view ends : {kRows, kColumns, std::string_view(" r c x y i j ")}) {
    for (auto word = words.rbegin(); word != words.rend() && axis == 0; ++word) {
      axis = take_axis(*word, ends);
    }
  }
  for (const std::string& word : words) {
    if (side == 0 && is_one_of(word, kStarts)) side = 's';
    if (side == 0 && is_one_of(word, kTargets)) side = 't';
    stem += word;
  }
  for (const char byte : text) {
    if (is_digit(byte)) number = 10 * number + static_cast<std::uint64_t>(byte - '0');
  }
  is_label =
      side != 0 || axis != 0 || stem.size() == 1 || (!stem.empty() && count(text, is_digit) > 0);
}

Header::Header(std::string_view line, std::size_t pieces) : pieces_(pieces) {
  std::string text = with_ascii_separators(line);
  // NumPy writes its header as a comment.
  const bool in_comment = is_comment(text);
  if (in_comment) text.erase(0, text.find_first_not_of("#/ "));
  delimiter_ = delimiter_in(text);
  const Tokens cells = cells_in(text, delimiter_);
  width_ = cells.size();
  read_names(cells);
  const std::size_t size = names_.size();
  const std::size_t rows = count(names_, [](const Name& name) { return name.axis == 'r'; });
  if (const std::size_t axes = count(names_, &Name::axis); rows != 0 && rows != axes) axes_ = axes;
  is_header_ =
      size > 1 && !in_comment && (delimiter_ != ' ' || 2 * count(names_, &Name::is_label) >= size);
  is_legend_ = size > 1 && (4 * axes_ >= 3 * size || count(names_, &Name::side) == size);
  // Words among numbers, unlike the numbers that pandas writes as names.
  could_be_data_ = count(cells, could_be_coordinate) > 0 &&
                   count(names_, [](const Name& name) { return !name.stem.empty(); }) > 0;
  order_ = order_by_axes();
  if (order_.empty() && 2 * axes_ < size && (is_header_ || is_legend_)) order_ = order_by_sides();
}

void Header::read_names(const Tokens& cells) {
  // Such an ending names no axis if there is a whole pair without it.
  const bool is_merged = count(cells, [](auto cell) {
                           return Name(without_merge_suffix(cell), 0).axis != 0;
                         }) == 4 * pieces_;
  for (std::size_t column = 0; column < width_; ++column) {
    if (is_blank(cells[column])) continue;
    const std::string_view stem = is_merged ? without_merge_suffix(cells[column]) : "";
    Name& name = names_.emplace_back(stem.empty() ? cells[column] : stem, column);
    if (!stem.empty()) name.stem += cells[column][stem.size() + 1];
  }
  char first = 0;  // Whichever of x and y comes first is the row.
  for (Name& name : names_) {
    if (name.axis != 'x' && name.axis != 'y') continue;
    if (first == 0) first = name.axis;
    name.axis = name.axis == first ? 'r' : 'c';
  }
}

// A row and a column with otherwise equal names are a square.
std::vector<std::size_t> Header::order_by_axes() const {
  std::map<Piece, std::array<const Name*, 2>> found;
  std::map<std::string, std::size_t> stems;
  std::map<std::tuple<char, std::string, std::uint64_t>, std::size_t> repeats;
  const auto names = [&](char side) {
    return count(names_, [&](const Name& name) { return name.axis != 0 && name.side == side; }) > 0;
  };
  const bool has_sides = names('s') && names('t');
  for (const Name& name : names_) {
    if (name.axis == 0 || (has_sides && name.side == 0)) continue;
    const Piece piece{1U + (name.side == 't') - (name.side == 's'),
                      repeats[{name.axis, name.stem, name.number}]++,
                      stems.emplace(name.stem, stems.size()).first->second, name.number / 10,
                      name.number % 10};
    found[piece][name.axis == 'c'] = &name;
  }
  std::vector<NamedSquare> squares;
  for (const auto& [piece, axes] : found) {
    if (axes[0] != nullptr && axes[1] != nullptr)
      squares.push_back({piece, axes[0]->column, axes[1]->column});
  }
  std::vector<std::size_t> order;
  if (squares.size() != 2 * pieces_ || !put_start_first(squares)) return order;
  for (const NamedSquare& square : squares) order.insert(order.end(), {square.row, square.column});
  return order;
}

// The start's columns and then the target's, if they can hold a pair in equal shares.
std::vector<std::size_t> Header::order_by_sides() const {
  std::vector<Name> named = names_;
  std::erase_if(named, [](const Name& name) { return name.side == 0; });
  // Beside "start" and "target", names such as "start_time" and "source" are other columns.
  const auto bare = [&](std::string_view words) {
    return std::ranges::find_if(named,
                                [&](const Name& name) { return is_one_of(name.stem, words); });
  };
  const auto is_unique = [&](auto name) {
    return name != named.end() && name->number == 0 &&
           std::ranges::count(named, name->stem, &Name::stem) == 1;
  };
  if (is_unique(bare(kStarts)) && is_unique(bare(kTargets)))
    return {bare(kStarts)->column, bare(kTargets)->column};
  const std::size_t starts = count(named, [](const Name& name) { return name.side == 's'; });
  if (starts == 0 || 2 * starts != named.size() || 2 * pieces_ % starts != 0) return {};
  std::ranges::sort(
      named, {}, [](const Name& name) { return std::tuple(name.side, name.number, name.column); });
  std::vector<std::size_t> order(named.size());
  std::ranges::transform(named, order.begin(), &Name::column);
  return order;
}

bool Header::claims(std::string_view row) const {
  const std::size_t cells = cells_in(row, delimiter_).size();
  const Header other(row, pieces_);
  // Under a header as wide as a pair, an index and empty cells are no title.
  if (order_.empty())
    return is_header_ && names_.size() >= 4 * pieces_ && cells >= width_ && other.names_.size() < 2;
  return (names_pair() || delimiter_ != ' ') && cells > std::ranges::max(order_) &&
         other.order_.empty();
}

// Such as "row,col" and "x1,y1,...,x4,y4": the first `most` axes are a piece or whole positions,
// unless they only begin to, as a comment may.
bool Header::lists_squares(std::size_t most, bool may_stop_early) const {
  std::size_t index = 0;
  for (char side = 0; const Name& name : names_) {
    if (name.axis == 0 || index == most) continue;
    if (index % (2 * pieces_) == 0) side = name.side;
    if (name.axis != "rc"[index++ % 2] || name.side != side) return false;
  }
  return axes_ == 2 || may_stop_early || index % (2 * pieces_) == 0;
}

// For names that do not tell the columns of a pair: whether the numbers may be read in order.
bool Header::allows_order(std::size_t numbers, bool heads_row) const {
  const std::size_t position = 2 * pieces_;
  if (2 * axes_ >= names_.size() && heads_row) return lists_squares(axes_) && numbers <= axes_;
  if (2 * axes_ >= names_.size() && is_legend_) return lists_squares(position, !is_header_);
  if (!heads_row)
    return !is_legend_ || ((numbers >= position || !is_header_) && std::ranges::is_sorted(order_));
  if (could_be_data_) return false;
  if (names_.size() != 2 * position) return numbers == 2 * position;
  // One word for each piece and then another: in any language, all the rows before the columns.
  return pieces_ == 1 || names_[0].stem != names_[1].stem || names_[0].stem == names_[pieces_].stem;
}

std::optional<Table> Header::table(std::string_view row) const {
  if (names_.size() < 2) return std::nullopt;
  const bool same_delimiter = delimiter_ != ' ' && cells_in(row, delimiter_).size() > 1;
  Table table{same_delimiter ? delimiter_ : delimiter_in(row), width_, order_};
  const Tokens cells = cells_in(row, table.delimiter);
  // R and pandas may leave out even the blank name of their index.
  const bool unlisted_index =
      cells.size() == width_ + 1 && names_[0].column == 0 && starts_with_index(cells);
  // Either line may end in blank cells that the other lacks.
  // But after an ignored column, one more cell may as well be the index that R leaves unnamed.
  const bool may_be_shifted = cells.size() == width_ + 1 && !unlisted_index && names_pair() &&
                              std::ranges::max(order_) + 1 < width_;
  const bool same_width =
      !may_be_shifted && cells.size() > names_.back().column &&
      std::ranges::all_of(std::span(cells).subspan(std::min(width_ + unlisted_index, cells.size())),
                          is_blank);
  const bool has_index = unlisted_index || (names_[0].column != 0 && (is_header_ || same_width));
  if (same_width) table.width = cells.size();
  const std::size_t numbers = count_tokens(std::span(cells).subspan(has_index));
  if (names_pair() || (!order_.empty() && same_width && numbers > 2 * pieces_)) {
    // Names in the usual order may also stand over a position per line.
    const bool only_explains = order_.size() == names_.size() ||
                               (delimiter_ == ' ' && !same_width && numbers % (2 * pieces_) == 0);
    if (std::ranges::is_sorted(order_) && only_explains && !has_index) return std::nullopt;
  } else if (allows_order(numbers, is_header_ && same_width)) {
    if (!has_index || 4 * pieces_ % names_.size() != 0 || is_legend_) return std::nullopt;
    table.columns.resize(names_.size());
    std::ranges::transform(names_, table.columns.begin(), &Name::column);
  } else {
    throw InvalidArgument(format_text(
        "the header does not say which number is which; a table needs a pair per row, in columns "
        "named like start_row1, start_col1, ... target_col{}, or with only its {} numbers in that "
        "order; put # before a title",
        pieces_, 4 * pieces_));
  }
  for (std::size_t& column : table.columns) column += unlisted_index;
  return table;
}

}  // namespace solitaire::cli
