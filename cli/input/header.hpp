// The text above the data. docs/input.md gives the rules.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "cli/input/column_name.hpp"
#include "cli/input/table.hpp"

namespace solitaire::cli {

/// Whether the line is text, and could not be a line of data with mistakes or gaps.
bool is_title(std::string_view line);

/// The first line of `text`, with the lines that its quoted cells span; all of `text` if that has
/// no end yet.
std::string_view first_row(std::string_view text, std::string_view line);

/// A title or a comment, taken as the names of columns.
class Header {
 public:
  Header(std::string_view text, std::uint64_t line, std::size_t pieces);

  /// Of the lines above the data, the last of the highest rank is the header.
  [[nodiscard]] std::tuple<bool, bool, bool> rank() const {
    return {has_axes_ && !order_.empty(), named_.size() > 1 && !is_sentence_, !is_comment_};
  }

  /// Whether this is a row of a table with this header, however many words it holds.
  [[nodiscard]] bool claims(std::string_view row) const;

  /// The table that starts with this row, or nothing if the numbers are simply read in order.
  /// Throws InputFault if the header leaves open which number is which.
  [[nodiscard]] std::optional<TableLayout> layout(std::string_view row) const;

 private:
  using Columns = std::vector<std::size_t>;

  // How the first row lies under the names.
  struct Fit {
    char delimiter = ' ';
    std::size_t width = 0;
    std::size_t shift = 0;    // The cells before the first name.
    std::size_t numbers = 0;  // Besides the index.
    bool same_width = false;
    bool has_index = false;
    bool heads_row = false;  // A header and no title.
    bool holds_pair = false;
  };

  [[nodiscard]] Fit fit_to(std::string_view row) const;
  [[nodiscard]] bool reads_by_place(const Fit& fit) const;
  [[nodiscard]] std::array<Columns, 4> group_columns() const;
  [[nodiscard]] Columns order_by_name() const;
  [[nodiscard]] bool lists_squares() const;
  [[nodiscard]] bool groups_axes() const;

  std::uint64_t line_;
  std::size_t pieces_;
  bool is_comment_;
  char delimiter_;
  std::vector<ColumnName> names_;
  Columns named_;  // Those whose names are not blank.
  Columns order_;  // Those of a pair, if the names tell them.
  bool has_axes_ = false;
  bool is_sentence_ = false;
};

}  // namespace solitaire::cli
