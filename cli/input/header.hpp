// The text above the data, and the cells of a table. docs/input.md gives the rules.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "cli/input/numbers.hpp"

namespace solitaire::cli {

/// Appends the cells of a row, quoted as in RFC 4180, and returns the text from the row's line end.
/// Cells keep their quotes. A space as `delimiter` stands for any run of them.
std::string_view split_cells(std::string_view text, char delimiter, Tokens& cells);

/// `line`, which starts `text`, with the lines that its quoted cells span.
std::string_view first_row(std::string_view text, std::string_view line);

/// Whether the line starts with a comment, after any blanks.
bool is_comment(std::string_view line);

/// Whether the line is text, and not data with mistakes or gaps.
bool is_title(std::string_view line);

struct Table {
  char delimiter;
  /// The cells in each row.
  std::size_t width;
  /// The columns that hold a pair's numbers, in equal shares and in the pair's order.
  std::vector<std::size_t> columns;
};

/// A title or a comment, taken as the names of columns.
class Header {
 public:
  Header(std::string_view line, std::size_t pieces);

  /// Of the lines above the data, the last of the highest rank is the header.
  [[nodiscard]] auto rank() const {
    return std::tuple(!std::ranges::is_sorted(order_), names_pair(), is_legend_, is_header_);
  }

  /// Whether this is a row under a header that names the coordinates, whatever words it holds.
  [[nodiscard]] bool claims(std::string_view row) const;

  /// The table that starts with this row, or nothing if the numbers are simply read in order.
  /// Throws InvalidArgument if the header leaves open which number is which.
  [[nodiscard]] std::optional<Table> table(std::string_view row) const;

 private:
  // What a cell says, in any spelling: "from_r1", "Start Row 1", "sx1".
  struct Name {
    Name(std::string_view text, std::size_t place);

    std::size_t column;
    char side = 0;     // 's' for the start, 't' for the target.
    char axis = 0;     // 'r' for the row, 'c' for the column.
    std::string stem;  // The other letters and the digits tell the piece.
    std::uint64_t number = 0;
    bool is_label = false;  // Unlike a word of a sentence: "row", "start", "V1" or "b".
  };

  void read_names(const Tokens& cells);
  [[nodiscard]] bool names_pair() const { return order_.size() == 4 * pieces_; }
  [[nodiscard]] std::vector<std::size_t> order_by_axes() const;
  [[nodiscard]] std::vector<std::size_t> order_by_sides() const;
  [[nodiscard]] bool lists_squares(std::size_t most, bool may_stop_early = false) const;
  [[nodiscard]] bool allows_order(std::size_t numbers, bool heads_row) const;

  std::size_t pieces_;
  char delimiter_;
  std::size_t width_;
  std::vector<Name> names_;         // Those that are not blank.
  std::vector<std::size_t> order_;  // The columns of a pair, if the names tell them.
  std::size_t axes_ = 0;            // The names of rows and columns, if there are both.
  bool is_header_;                  // Neither a comment nor a sentence.
  bool is_legend_;  // Names hardly anything but rows and columns, or starts and targets.
  bool could_be_data_;
};

}  // namespace solitaire::cli
