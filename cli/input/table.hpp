#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "cli/input/pair_builder.hpp"

namespace solitaire::cli {

using Cells = std::vector<std::string_view>;

/// Appends the cells of a row, quoted as in RFC 4180, and leaves `text` at the row's line end, or
/// empty if there is none. Cells keep their quotes. A space as `delimiter` stands for any run of
/// them.
void take_cells(std::string_view& text, char delimiter, Cells& cells);

/// The line ends in the text, with CRLF as one.
std::uint64_t count_lines(std::string_view text);

struct TableLayout {
  char delimiter;
  /// The cells in each row.
  std::size_t width;
  /// The columns that hold a pair's numbers, in equal shares and in the pair's order.
  std::vector<std::size_t> columns;
};

/// Reads a pair per row from chosen columns, and ignores the others.
class Table {
 public:
  Table(TableLayout layout, PairBuilder& builder);

  /// Takes up to `most` whole rows or comments off the front of `text`, and returns their lines.
  std::uint64_t take_rows(std::string_view& text, std::size_t most);

 private:
  bool take_shaped_row(std::string_view& text);
  void add_cells();

  TableLayout layout_;
  PairBuilder& builder_;
  // The shape covers the columns from `first_` to `last_`.
  std::size_t first_;
  std::size_t last_;
  Shape shape_;
  Cells cells_;
  Cells parts_;
  std::string storage_;
};

}  // namespace solitaire::cli
