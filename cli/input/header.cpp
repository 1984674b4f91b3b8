#include "cli/input/header.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "cli/input/tokenizer.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::cli {
namespace {

using std::ranges::all_of;
using std::ranges::any_of;
using std::ranges::count_if;

// More than any game has. It bounds the work on a very wide header.
constexpr std::size_t kMaxCoordinates = 512;

// A small number, a mistyped one such as "4x", or what data tools write for one that they lack.
bool could_be_coordinate(std::string_view token) {
  if (const auto value = number_in(token)) return *value < 100;
  return (is_digit(token[0]) && token.size() <= 2) ||
         is_one_of(token, " ? NA N/A n/a NaN nan NULL null None <NA> ");
}

bool is_blank(std::string_view cell) { return ColumnName(cell).is_blank; }

Cells cells_in(std::string_view row, char delimiter) {
  Cells cells;
  take_cells(row, delimiter, cells);
  return cells;
}

// The separator that makes the most cells; a space only if no other makes two.
char delimiter_in(std::string_view row) {
  constexpr std::string_view kChoices = "\t;|,";
  const char best = *std::ranges::max_element(
      kChoices, {}, [&](char each) { return cells_in(row, each).size(); });
  return cells_in(row, best).size() > 1 ? best : ' ';
}

}  // namespace

std::string_view first_row(std::string_view text, std::string_view line) {
  // The delimiter may show only after a first cell of several lines.
  for (int round = 0; round < 2 && line.size() < text.size(); ++round) {
    const char delimiter = delimiter_in(line);
    line = {text.data(), cells_in(text, delimiter == ' ' ? ',' : delimiter).back().end()};
  }
  return line;
}

bool is_title(std::string_view line) {
  const Cells tokens = tokens_in(line);
  if (tokens.empty()) return false;
  const auto is_word = [](std::string_view token) {
    return any_of(token, is_letter) && !is_digit(token[0]) && !could_be_coordinate(token);
  };
  const bool has_cells = line.find_first_of(",;\t") != std::string_view::npos;
  // pandas numbers the columns that have no names.
  if (double next = 0; has_cells && tokens.size() >= 4 &&
                       all_of(tokens, [&](auto token) { return number_in(token) == next++; })) {
    return true;
  }
  // A rule, such as "-----".
  if (all_of(tokens,
             [](auto token) { return token.find_first_not_of("-=_*+:~.!") == token.npos; })) {
    return tokens.size() == 1 || (!has_cells && tokens[0].size() > 1);
  }
  if (tokens.size() > 1 &&
      ((tokens.size() > 2 && all_of(tokens, [&](auto token) { return token == tokens[0]; })) ||
       (could_be_coordinate(tokens[0]) && could_be_coordinate(tokens[1])))) {
    return false;
  }
  // A row of placeholders with a square left in it.
  const Cells cells = cells_in(line, delimiter_in(line));
  if (has_cells && cells.size() >= 8 &&
      count_if(cells, [](auto cell) { return !cell.empty() && could_be_coordinate(cell); }) > 1) {
    return false;
  }
  return any_of(tokens, is_word) && count_if(tokens, [&](auto token) {
                                      return token.size() > 1 && is_word(token);
                                    }) >= count_if(tokens, could_be_coordinate);
}

Header::Header(std::string_view text, std::uint64_t line, std::size_t pieces)
    : line_(line), pieces_(pieces), is_comment_(is_comment(text)) {
  // NumPy writes its header as a comment.
  if (is_comment_) text.remove_prefix(std::min(text.find_first_not_of("#/ "), text.size()));
  delimiter_ = delimiter_in(text);
  char first_letter = 0;
  for (const std::string_view cell : cells_in(text, delimiter_)) {
    ColumnName& name = names_.emplace_back(cell);
    if (!name.is_blank) named_.push_back(names_.size() - 1);
    // Whichever of x and y comes first is the row.
    if (name.axis != 'x' && name.axis != 'y') continue;
    if (first_letter == 0) first_letter = name.axis;
    name.axis = name.axis == first_letter ? 'r' : 'c';
  }
  const auto has = [&](char axis) { return std::ranges::count(names_, axis, &ColumnName::axis); };
  const auto labels = static_cast<std::size_t>(count_if(names_, &ColumnName::is_label));
  // Not so if a few names happen to be letters such as c and i.
  const auto axes = static_cast<std::size_t>(has('r') + has('c'));
  has_axes_ = has('r') > 0 && has('c') > 0 && (2 * axes >= named_.size() || axes >= 4 * pieces);
  is_sentence_ = is_comment_ ? !has_axes_ || axes < named_.size()
                             : delimiter_ == ' ' && 2 * labels + has_axes_ <= named_.size();
  order_ = order_by_name();
}

// The start's rows and columns, then the target's. Without axes, all count as rows.
std::array<Header::Columns, 4> Header::group_columns() const {
  std::vector<const ColumnName*> chosen;
  for (const ColumnName& name : names_) {
    if (has_axes_ ? name.axis != 0 : name.side != 0) chosen.push_back(&name);
  }
  if (chosen.size() > kMaxCoordinates) return {};
  const auto count = [&](auto value, auto member) {
    return static_cast<std::size_t>(std::ranges::count(chosen, value, member));
  };
  const bool starts = count('s', &ColumnName::side) > 0;
  const bool targets = count('t', &ColumnName::side) > 0;
  std::array<Columns, 4> lists;
  for (const ColumnName* name : chosen) {
    if (starts && targets && name->side == 0) continue;
    const std::size_t axis = has_axes_ && name->axis == 'c';
    // With no side named, the start has the first of two like numbers, as r1 before r1', or else
    // the first half of the columns.
    const auto same_number = [&](std::size_t each) { return names_[each].number == name->number; };
    bool is_target = count(name->number, &ColumnName::number) == 4
                         ? any_of(lists[axis], same_number)
                         : lists[axis].size() == pieces_;
    if (starts || targets) is_target = targets ? name->side == 't' : name->side != 's';
    lists[is_target ? 2 + axis : axis].push_back(static_cast<std::size_t>(name - names_.data()));
  }
  return lists;
}

// Without axes, a side's columns hold its numbers in equal shares, such as a square each.
Header::Columns Header::order_by_name() const {
  std::array<Columns, 4> lists = group_columns();
  const std::size_t size = has_axes_ ? pieces_ : lists[0].size();
  if (size == 0 || 2 * pieces_ % size != 0) return {};
  const std::size_t axes = has_axes_ ? 2 : 1;
  Columns order;
  for (const std::size_t side : {0U, 2U}) {
    for (std::size_t axis = 0; axis < axes; ++axis) {
      if (lists[side + axis].size() != size) return {};
      std::ranges::sort(lists[side + axis], {}, [&](const std::size_t& column) {
        return std::tuple(names_[column].number, has_axes_ ? names_[column].stem : "", column);
      });
    }
    for (std::size_t index = 0; index < size * axes; ++index) {
      order.push_back(lists[side + index % axes][index / axes]);
    }
  }
  return order;
}

// Such as "row,col" and "x1,y1,...,x4,y4": one piece, or whole positions, in the order that is
// read.
bool Header::lists_squares() const {
  for (std::size_t index = 0; index < named_.size(); ++index) {
    const ColumnName& name = names_[named_[index]];
    const ColumnName& first = names_[named_[index - index % (2 * pieces_)]];
    if (name.axis != "rc"[index % 2] || name.side != first.side) return false;
  }
  return named_.size() == 2 || named_.size() % (2 * pieces_) == 0;
}

// One name for each piece and then another: in any language, all the rows before the columns.
bool Header::groups_axes() const {
  if (pieces_ < 2 || named_.size() != 4 * pieces_) return false;
  const auto stem = [&](std::size_t index) { return names_[named_[index]].stem; };
  return stem(0) == stem(1) && stem(0) == stem(pieces_ - 1) && stem(0) != stem(pieces_);
}

bool Header::claims(std::string_view row) const {
  if (order_.empty() || (!has_axes_ && is_sentence_)) return false;
  if (row.find_first_not_of(" \t,;|\"-:=") == std::string_view::npos) return false;
  const Cells cells = cells_in(row, delimiter_);
  return cells.size() > std::ranges::max(order_) && ColumnName(cells[order_[0]]).axis == 0;
}

Header::Fit Header::fit_to(std::string_view row) const {
  const bool same_delimiter = delimiter_ != ' ' && cells_in(row, delimiter_).size() > 1;
  Fit fit{.delimiter = same_delimiter ? delimiter_ : delimiter_in(row)};
  const Cells all = cells_in(row, fit.delimiter);
  // R and pandas may leave out even the blank name of their index.
  fit.shift = all.size() == names_.size() + 1 && !names_[0].is_blank &&
              (all[0] == "0" || (all[0] == "\"1\"" && !all[1].starts_with('"')));
  const std::span cells = std::span(all).subspan(fit.shift);
  // Either line may end in blank cells that the other lacks.
  fit.same_width = cells.size() > named_.back() &&
                   all_of(cells.subspan(std::min(names_.size(), cells.size())), is_blank);
  fit.width = fit.same_width ? all.size() : names_.size();
  fit.has_index = fit.shift != 0 || (names_[0].is_blank && (fit.same_width || !is_blank(all[0])));
  for (const std::string_view cell : std::span(all).subspan(fit.has_index)) {
    fit.numbers += tokens_in(cell.substr(0, cell.find('#'))).size();
  }
  fit.heads_row = fit.same_width && !is_sentence_;
  fit.holds_pair = named_.size() == 4 * pieces_ || (fit.heads_row && fit.numbers == 4 * pieces_);
  return fit;
}

// For a header that does not name the coordinates: whether their order can be trusted.
bool Header::reads_by_place(const Fit& fit) const {
  const std::size_t pair = 4 * pieces_;
  const bool only_labels =
      !is_sentence_ && all_of(named_, [&](auto column) { return names_[column].is_label; });
  if (has_axes_ && (fit.heads_row || only_labels)) {
    return lists_squares() && (!fit.same_width || fit.numbers <= named_.size());
  }
  if (fit.holds_pair) return !groups_axes() && (!fit.has_index || pair % named_.size() == 0);
  const bool target_first = !order_.empty() && order_.front() > order_.back();
  const bool is_header = fit.heads_row || (only_labels && (target_first || fit.numbers < pair / 2));
  return !is_header;
}

std::optional<TableLayout> Header::layout(std::string_view row) const {
  if (named_.size() < 2) return std::nullopt;
  const Fit fit = fit_to(row);
  const auto table = [&](Columns columns) {
    for (std::size_t& column : columns) column += fit.shift;
    return std::optional<TableLayout>({fit.delimiter, fit.width, columns});
  };
  const std::size_t position = 2 * pieces_;
  if (!order_.empty() && (has_axes_ || (fit.heads_row && fit.numbers > position))) {
    const bool only_coordinates = order_.size() == named_.size() && !fit.has_index;
    // Such as "Format: r1 c1 ...".
    const bool is_legend =
        !fit.same_width && (is_comment_ || delimiter_ == ' ') && fit.numbers % position == 0;
    const bool needs_no_table = std::ranges::is_sorted(order_) && (only_coordinates || is_legend);
    return needs_no_table ? std::nullopt : table(order_);
  }
  if (reads_by_place(fit)) {
    return fit.has_index && fit.holds_pair && !has_axes_ ? table(named_) : std::nullopt;
  }
  throw InputFault(
      line_, format_text("the header does not say which number is which; a table needs a pair per "
                         "row, in columns named like start_row1, start_col1, ... target_col{}, or "
                         "with only its {} numbers in that order; put # before a title",
                         pieces_, 2 * position));
}

}  // namespace solitaire::cli
