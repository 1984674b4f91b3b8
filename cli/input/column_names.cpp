// Works out from the names of columns which number is which. docs/input.md gives the rules.
#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <set>

#include "cli/input/table.hpp"

namespace solitaire::cli {
namespace {

constexpr std::string_view kStart =
    " start starting from initial init source src begin origin before old previous prev current s "
    "起点 起始 初始 ";
constexpr std::string_view kTarget =
    " target tgt to goal end ending final finish destination dest dst after new next t 终点 目标 ";
constexpr std::string_view kRow = " row rows 行 ";
constexpr std::string_view kColumn = " col cols column columns 列 ";
constexpr std::string_view kAxisLetters = " r c x y i j ";
constexpr std::string_view kIndex = " id index idx no nr number case ";
constexpr std::string_view kAnswers = " reachable distance moves paths ";

// A word in lower case, or a number if the word is empty.
struct Part {
  std::string word;
  std::uint64_t number = 0;

  friend auto operator<=>(const Part&, const Part&) = default;
};
using Label = std::vector<Part>;

// Both "fromRow1" and "FROM_ROW_1" give "from", "row" and 1. A prime, as in "r1'", gives 1.
Label parts_of(std::string_view name) {
  const auto is_upper = [](char byte) { return byte >= 'A' && byte <= 'Z'; };
  Label parts;
  for (char before = ' '; const char byte : name) {
    if (is_digit(byte)) {
      if (!is_digit(before)) parts.emplace_back();
      parts.back().number = 10 * parts.back().number + static_cast<std::uint64_t>(byte - '0');
    } else if (is_letter(byte)) {
      if (!is_letter(before) || (is_upper(byte) && !is_upper(before))) parts.emplace_back();
      parts.back().word += is_upper(byte) ? static_cast<char>(byte - 'A' + 'a') : byte;
    } else if (byte == '\'') {
      parts.push_back({"", 1});
    }
    before = byte;
  }
  return parts;
}

// A column, or the two columns of a square, whose label is their name without the axis.
struct Name {
  Label label;
  std::vector<std::size_t> columns;
};
using NameList = std::vector<Name>;

// Removes the axis from a label and returns its letter, or 0. The axis may end a word, as in
// "startx" and "ax". Words win over letters, and later letters win, so "c_r" is a row.
char take_axis(Label& label) {
  for (const std::string_view axes : {kRow, kColumn, kAxisLetters}) {
    for (auto part = label.rbegin(); part != label.rend(); ++part) {
      for (std::size_t size = 0; size < std::min(part->word.size(), sizeof "destination"); ++size) {
        const std::string rest = part->word.substr(0, size);
        if (!is_one_of(part->word.substr(size), axes)) continue;
        if (size > 1 && !is_one_of(rest, kStart) && !is_one_of(rest, kTarget)) continue;
        const char axis = axes == kAxisLetters ? part->word.back() : axes[1];
        part->word = rest;
        if (rest.empty()) label.erase(std::next(part).base());
        return axis;
      }
    }
  }
  return 0;
}

bool has_word(const Label& label, std::string_view words) {
  return std::ranges::any_of(label, [&](const Part& part) { return is_one_of(part.word, words); });
}

// Joins each row to the column with the same label. The squares are in the order of their rows.
// There are none if a square's row is named more often than its column, or less often.
NameList squares_in(const NameList& names) {
  std::map<Label, std::array<std::vector<std::size_t>, 2>> places;
  char row_letter = 0;  // Whichever of x and y comes first is the row.
  for (Name name : names) {
    const char axis = take_axis(name.label);
    const bool is_x_or_y = axis == 'x' || axis == 'y';
    if (is_x_or_y && row_letter == 0) row_letter = axis;
    // Either letter of "x1_y" could be the axis.
    if (axis == 0 || (is_x_or_y && has_word(name.label, " x y i j "))) continue;
    const bool is_row = axis == 'r' || axis == 'i' || axis == row_letter;
    places[name.label][is_row ? 0 : 1].push_back(name.columns[0]);
  }
  NameList squares;
  for (const auto& [label, axes] : places) {
    const auto& [rows, columns] = axes;
    if (rows.empty() || columns.empty()) continue;
    if (rows.size() != columns.size()) return {};
    for (const auto [row, column] : std::views::zip(rows, columns)) {
      squares.push_back({label, {row, column}});
    }
  }
  std::ranges::sort(squares, {}, &Name::columns);
  return squares;
}

// Is negative for the start and positive for the target, and the further from 0 the plainer the
// name is: "start" beats "start_time", which beats "source". The letters s and t count only alone.
int side_of(const Name& name) {
  Label words = name.label;
  std::erase_if(words, [](const Part& part) { return part.word.empty(); });
  const int plain = has_word(words, " target ") - has_word(words, " start ");
  if (plain != 0) return words.size() == 1 ? 3 * plain : 2 * plain;
  if (words.size() > 1) std::erase_if(words, [](auto& part) { return part.word.size() == 1; });
  return has_word(words, kTarget) - has_word(words, kStart);
}

// Returns the plainest names of the start (-1) or the target (1), sorted by label. If the side has
// no names, returns those without a side.
NameList names_of(int side, NameList names) {
  int best = 0;
  for (const Name& name : names) best = std::max(best, side * side_of(name));
  std::erase_if(names, [&](const Name& name) { return side * side_of(name) != best; });
  std::ranges::stable_sort(names, {}, &Name::label);
  return names;
}

// Whether one number or letter is a step higher in `next`, and all else is equal. A missing part
// counts as 0, so "r1.1" follows "r1".
bool follows(Label next, Label label) {
  label.resize(std::max(label.size(), next.size()));
  next.resize(label.size());
  const auto part = std::ranges::mismatch(label, next).in1;
  if (part == label.end() || part->word.size() > 1) return false;
  if (part->word.empty()) ++part->number;
  if (!part->word.empty()) ++part->word[0];
  return label == next;
}

bool counts_upwards(std::span<const Name> names) {
  const auto breaks = [](auto& name, auto& next) { return !follows(next.label, name.label); };
  return std::ranges::adjacent_find(names, breaks) == names.end();
}

// Whether the labels are all alike, count upwards, or count twice as "a1 a2 a3 b1 b2 b3" does. With
// only two pieces, such labels could as well mean the pieces a and b.
bool lists_in_order(std::span<const Name> squares, std::size_t pieces) {
  const Name& first = squares[0];
  if (std::ranges::count(squares, first.label, &Name::label) == std::ssize(squares)) return true;
  if (counts_upwards(squares)) return true;
  if (pieces <= 2 || squares.size() != 2 * pieces) return false;
  const Name& second = squares[pieces];
  return counts_upwards(squares.first(pieces)) && counts_upwards(squares.last(pieces)) &&
         first.columns < second.columns &&
         (first.label == second.label || follows(second.label, first.label));
}

// Takes one list of names, or the start's and the target's.
Layout layout_of(const std::vector<NameList>& lists, std::size_t per_cell) {
  Layout layout{{}, per_cell, lists.size() == 2};
  for (const NameList& names : lists) {
    for (const Name& name : names) std::ranges::copy(name.columns, back_inserter(layout.columns));
  }
  return layout;
}

// Returns the names without an index at the front, and without the answers that --csv appends.
NameList data_in(NameList names) {
  const auto is_blank_or = [](std::string_view words, const Name& name) {
    return name.label.empty() || is_one_of(name.label.back().word, words);
  };
  while (!names.empty() && is_blank_or(kAnswers, names.back())) names.pop_back();
  if (!names.empty() && (is_blank_or(kIndex, names[0]) || names[0].label == parts_of("Unnamed: 0")))
    names.erase(names.begin());
  return names;
}

// Reads names such as "start_row1,...,target_col4".
Layout by_coordinates(const NameList& names, std::size_t pieces) {
  const NameList squares = squares_in(names);
  const NameList start = names_of(-1, squares);
  const NameList target = names_of(1, squares);
  if (start.size() != pieces || target.size() != pieces) return {};
  return start[0].columns == target[0].columns ? Layout() : layout_of({start, target}, 1);
}

// Reads names such as "r1,c1,...,r8,c8". Less than a pair per row is read only if there are no
// other columns, because one of them might say where the row belongs.
Layout by_squares(const NameList& names, std::size_t pieces) {
  NameList squares = squares_in(names);
  const std::size_t size = squares.size();
  const bool is_part = (size == pieces || size == 1) && 2 * size == data_in(names).size();
  if ((size != 2 * pieces && !is_part) || std::ranges::any_of(squares, side_of)) return {};
  if (!lists_in_order(squares, pieces)) std::ranges::stable_sort(squares, {}, &Name::label);
  return lists_in_order(squares, pieces) ? layout_of({squares}, 1) : Layout();
}

// Reads names such as "start,target" and "start1,...,target4".
Layout by_sides(NameList names, std::size_t pieces) {
  std::erase_if(names, [](Name name) { return side_of(name) == 0 || take_axis(name.label) != 0; });
  const NameList start = names_of(-1, names);
  const NameList target = names_of(1, names);
  if (start.size() != target.size() || !can_hold_pair(2 * start.size(), pieces)) return {};
  if (!counts_upwards(start) || !counts_upwards(target)) return {};
  return layout_of({start, target}, 2 * pieces / start.size());
}

// Reads names such as "V1,...,V16", "0,...,15" and "a,b".
Layout by_counting(const NameList& names, std::size_t pieces) {
  const NameList data = data_in(names);
  if (!can_hold_pair(data.size(), pieces) || !counts_upwards(data)) return {};
  // Columns named "pair1,pair2,..." hold a pair each, and "x,y" does more than count.
  const Label& first = data[0].label;
  if (first.empty() || has_word(first, " pair case test start target ")) return {};
  if (!first.back().word.empty() && first.back().word != "a") return {};
  return layout_of({data}, 4 * pieces / data.size());
}

}  // namespace

Layout find_layout(const Names& names, std::size_t pieces) {
  NameList list;
  for (const std::string& name : names) list.push_back({parts_of(name), {list.size()}});
  Layout layout = by_coordinates(list, pieces);
  if (layout.columns.empty()) layout = by_squares(list, pieces);
  if (layout.columns.empty()) layout = by_sides(list, pieces);
  if (layout.columns.empty()) layout = by_counting(list, pieces);
  if (!names_repeat(names, layout)) return layout;
  // Names that repeat mean something only by their places, so they must be in the usual order.
  layout.names_sides = false;
  return std::ranges::is_sorted(layout.columns) ? layout : Layout();
}

bool names_repeat(const Names& names, const Layout& layout) {
  std::set<std::string_view> seen;
  for (const std::size_t column : layout.columns) {
    const std::string_view name = names[column];
    const std::size_t last = name.find_last_not_of("0123456789");
    seen.insert(last != std::string_view::npos && name[last] == '.' ? name.substr(0, last) : name);
  }
  return seen.size() < layout.columns.size();
}

}  // namespace solitaire::cli
