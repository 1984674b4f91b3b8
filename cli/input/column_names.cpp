// Works out from the names of columns which number is which. docs/input.md gives the rules.
#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "cli/input/table.hpp"

namespace solitaire::cli {
namespace {

// In each list of words for a side, the plain word comes first.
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

// A column, or the two columns of a square. "start_row1" has the axis 'r' and the label "start" 1.
struct Name {
  Label label;
  char axis = 0;
  std::vector<std::size_t> columns;

  // How plainly this names the side: "start" beats "start_time", which beats "source".
  [[nodiscard]] int plainness(std::string_view side) const {
    const auto words =
        std::ranges::count(label, false, [](auto& part) { return part.word.empty(); });
    int best = 0;
    for (const auto& [word, number] : label) {
      if (side.starts_with(' ' + word + ' ')) return words == 1 ? 3 : 2;
      if (is_one_of(word, side) && (word.size() > 1 || words == 1)) best = 1;
    }
    return best;
  }
  [[nodiscard]] bool has_side() const { return plainness(kStart) + plainness(kTarget) != 0; }
};
using NameList = std::vector<Name>;

NameList read_names(const Names& texts) {
  NameList names;
  char row_letter = 0;  // Whichever of x and y comes first is the row.
  for (const std::string& text : texts) {
    Label label = parts_of(text);
    char axis = take_axis(label);
    if (axis == 'x' || axis == 'y') {
      if (row_letter == 0) row_letter = axis;
      axis = axis == row_letter ? 'r' : 'c';
      // Either letter of "x1_y" could be the axis.
      if (std::ranges::any_of(label, [](auto& part) { return is_one_of(part.word, " x y i j "); }))
        axis = '?';
    }
    if (axis == 'i' || axis == 'j') axis = axis == 'i' ? 'r' : 'c';
    names.push_back({label, axis, {names.size()}});
  }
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

// Returns a side's plainest names, sorted by label. If it has none, returns those without a side.
NameList names_of(std::string_view side, NameList names) {
  int best = 0;
  for (const Name& name : names) best = std::max(best, name.plainness(side));
  std::erase_if(
      names, [&](auto& name) { return best == 0 ? name.has_side() : name.plainness(side) < best; });
  std::ranges::stable_sort(names, {}, &Name::label);
  return names;
}

// Takes one list of names, or the start's and the target's.
Layout layout_of(const std::vector<NameList>& lists, std::size_t per_cell) {
  Layout layout{{}, per_cell, lists.size() == 2};
  for (const NameList& names : lists) {
    for (const Name& name : names) std::ranges::copy(name.columns, back_inserter(layout.columns));
  }
  return layout;
}

// Joins each row to the column with the same label, and keeps the order of the rows. Returns
// nothing if a square's row is named more often than its column, or less often.
NameList squares_in(const NameList& names) {
  std::map<Label, std::array<std::vector<std::size_t>, 2>> places;
  for (const Name& name : names) {
    if (name.axis == 'r' || name.axis == 'c')
      places[name.label][name.axis == 'c'].push_back(name.columns[0]);
  }
  NameList squares;
  for (const auto& [label, axes] : places) {
    const auto& [rows, columns] = axes;
    if (rows.empty() || columns.empty()) continue;
    if (rows.size() != columns.size()) return {};
    for (std::size_t index = 0; index < rows.size(); ++index)
      squares.push_back({label, 0, {rows[index], columns[index]}});
  }
  std::ranges::sort(squares, {}, &Name::columns);
  return squares;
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

// Reads names such as "start_row1" and "r1". Less than a pair per row is read only if it takes all
// the columns with `data`, because another column might say where the row belongs.
Layout by_coordinates(NameList squares, std::size_t pieces, std::size_t data) {
  if (std::ranges::any_of(squares, &Name::has_side)) {
    const NameList start = names_of(kStart, squares);
    const NameList target = names_of(kTarget, squares);
    if (start.size() != pieces || target.size() != pieces) return {};
    return layout_of({start, target}, 1);
  }
  const std::size_t size = squares.size();
  if (size != 2 * pieces && ((size != pieces && size != 1) || 2 * size != data)) return {};
  if (!lists_in_order(squares, pieces)) std::ranges::stable_sort(squares, {}, &Name::label);
  return lists_in_order(squares, pieces) ? layout_of({squares}, 1) : Layout();
}

// Reads names such as "start,target" and "start1,...,target4".
Layout by_sides(NameList names, std::size_t pieces) {
  std::erase_if(names, [](const Name& name) { return name.axis != 0 || !name.has_side(); });
  const NameList start = names_of(kStart, names);
  const NameList target = names_of(kTarget, names);
  if (start.size() != target.size() || !can_hold_pair(2 * start.size(), pieces)) return {};
  if (!counts_upwards(start) || !counts_upwards(target)) return {};
  return layout_of({start, target}, 2 * pieces / start.size());
}

// Reads names such as "V1,...,V16", "0,...,15" and "a,b".
Layout by_counting(const NameList& names, std::size_t pieces) {
  if (!can_hold_pair(names.size(), pieces) || !counts_upwards(names)) return {};
  // Columns named "pair1,pair2,..." hold a pair each, and "x,y" does more than count.
  const Label& first = names[0].label;
  if (first.empty() || is_one_of(first[0].word, " pair case test start target ")) return {};
  if (!first.back().word.empty() && first.back().word != "a") return {};
  return layout_of({names}, 4 * pieces / names.size());
}

// Returns the whole names, except an index at the front and the answers that --csv appends.
NameList data_columns(const Names& texts) {
  NameList names;
  for (const std::string& text : texts) names.push_back({parts_of(text), 0, {names.size()}});
  const auto is_blank_or = [](std::string_view words, const Name& name) {
    return name.label.empty() || is_one_of(name.label.back().word, words);
  };
  while (!names.empty() && is_blank_or(kAnswers, names.back())) names.pop_back();
  if (!names.empty() && (is_blank_or(kIndex, names[0]) || texts[0] == "Unnamed: 0")) {
    names.erase(names.begin());
  }
  return names;
}

}  // namespace

Layout find_layout(const Names& names, std::size_t pieces) {
  const NameList all = read_names(names);
  const NameList data = data_columns(names);
  Layout layout = by_coordinates(squares_in(all), pieces, data.size());
  if (layout.columns.empty()) layout = by_sides(all, pieces);
  if (layout.columns.empty()) layout = by_counting(data, pieces);
  if (!names_repeat(names, layout)) return layout;
  // Names that repeat mean something only by their places, so they must be in the usual order.
  layout.names_sides = false;
  const auto disorder = std::ranges::adjacent_find(layout.columns, std::greater_equal());
  return disorder == layout.columns.end() ? layout : Layout();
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
