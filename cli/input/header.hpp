// Decides from the text above the data whether a file is a table. docs/input.md gives the rules.
#pragma once

#include "cli/input/table.hpp"

namespace solitaire::cli {

/// Whether the line is text, and not data with mistakes or gaps.
bool is_title(std::string_view line);

/// Whether the tokens are like the 1,2,3,4,1,2,3,4 in the header of a pivot table: a number for
/// each piece or square, counted from 0 or 1, and each equally often. Words do not matter.
bool numbers_the_pieces(const Tokens& tokens, std::size_t pieces);

/// The titles, comments and header rows above a file's data.
class Header {
 public:
  /// `chosen` comes from parse_columns(). If it is empty, the header must say where the pair is.
  Header(std::size_t pieces, Names chosen) : pieces_(pieces), chosen_(std::move(chosen)) {}

  enum class Kind {
    kText,
    kRow,      ///< A table's first row, whatever its cells hold.
    kNumbers,  ///< Any other data.
  };

  /// Tells what the next line that is not empty is, and remembers it if it is text.
  Kind take(std::string_view text, std::uint64_t line_number);

  /// Returns the table that starts with this row, or nothing if the data is plain lines of numbers.
  /// Throws InputFault if it is not certain which number is which.
  [[nodiscard]] std::optional<Table> table(std::string_view row, std::uint64_t line_number) const;

 private:
  /// A line taken as the header of a table. Its layout has no columns unless they are certain.
  struct Line : Table {
    std::uint64_t number = 0;
  };

  [[nodiscard]] Line read_line(std::string_view text, std::uint64_t number = 0) const;
  [[nodiscard]] Layout layout_of(const Names& names) const;
  [[nodiscard]] bool is_first_row(std::string_view text) const;
  void take_comment(std::string_view text);
  [[nodiscard]] Table checked(const Line& header, std::string_view row) const;
  [[noreturn]] void refuse(const Line& header, std::string_view cause) const;

  std::size_t pieces_;
  Names chosen_;
  std::vector<Line> lines_;  // The lines that could be header rows.
  std::size_t bytes_ = 0;    // The size of all lines but the comments.
  Line comment_;             // The comment that names the most columns.
};

}  // namespace solitaire::cli
