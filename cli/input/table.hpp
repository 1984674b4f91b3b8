// A table's rows, its cells, which are quoted as in RFC 4180, and the names of its columns.
#pragma once

#include "cli/input/numbers.hpp"

namespace solitaire::cli {

/// How the cells of a row are separated.
struct Dialect {
  /// Takes the delimiter that makes the most cells, or a space if no other makes two.
  static Dialect of(std::string_view row);

  /// Sets `cells` to those of the row that starts `text`, with their quotes. Returns the text from
  /// the row's line end on.
  std::string_view split(std::string_view text, Tokens& cells) const;
  [[nodiscard]] Tokens cells_in(std::string_view row) const;

  char delimiter = ',';     ///< A space stands for any run of spaces.
  bool has_border = false;  ///< Whether rows start and end with a bar, as in Markdown.
};

/// Returns the text of a cell without its quotes. The result may point into `buffer`.
std::string_view unquoted(std::string_view cell, std::string& buffer);

/// Appends the tokens on all the lines of a cell.
void split_cell(std::string_view cell, Tokens& tokens);

using Names = std::vector<std::string>;

/// Where the numbers are in a row.
struct Layout {
  /// The columns that hold the numbers, counted from 0, in the order of a plain line of numbers.
  std::vector<std::size_t> columns;
  std::size_t numbers_per_cell = 1;
  bool names_sides = false;  ///< Whether words, and not the order, tell the start from the target.
};

/// Works out from the names which number is which. The result has no columns if there is any doubt.
Layout find_layout(const Names& names, std::size_t pieces);

/// Splits the value of --columns into names and numbers, with each range written out. Throws
/// InvalidArgument if it is malformed, or if that many columns cannot hold a pair.
Names parse_columns(std::string_view list, const Game& game);

/// Finds the columns that parse_columns() returned. The result has none if one is missing, is
/// listed twice, or shares its name with another.
Layout choose_layout(const Names& names, const Names& chosen, std::size_t pieces);

/// Whether two of the layout's columns have the same name. pandas writes the second "a" as "a.1".
bool names_repeat(const Names& names, const Layout& layout);

struct Table {
  /// Appends the tokens of a row's numbers, in the layout's order. Throws InvalidArgument if the
  /// row is malformed, or a cell has too few or too many tokens.
  void pick_numbers(const Tokens& cells, Tokens& numbers) const;

  Dialect dialect;
  Names names;
  Layout layout;
};

}  // namespace solitaire::cli
