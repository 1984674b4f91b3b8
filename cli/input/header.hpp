#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "cli/input/token.hpp"

namespace solitaire::cli {

/// A line of text taken as the names of columns. Columns are read by their place, so the names
/// serve only to refuse a file that would be misread. The checks throw InputFault.
class Header {
 public:
  explicit Header(std::span<const Token> line);

  /// Refuses names that plainly give another order.
  void check_order(std::size_t pieces) const;

  /// Refuses a column that is no coordinate, if the data has a number for each column.
  void check_columns(std::size_t data_width) const;

 private:
  struct Column {
    Token first;
    /// The name's letters, in lower case.
    std::string name;
    /// 'r', 'c', 'x' or 'y'; 0 if the name tells none.
    char axis = 0;
    /// The name without its axis: whose coordinate this is.
    std::string owner;
  };

  static Column name_column(std::span<const Token> tokens);
  [[nodiscard]] bool has_two_axes() const;
  [[nodiscard]] bool groups_by_axis(std::size_t pieces) const;
  [[nodiscard]] bool has_axes_out_of_turn() const;
  [[nodiscard]] bool has_ends_out_of_turn(std::size_t pieces) const;

  std::vector<Column> columns_;
};

}  // namespace solitaire::cli
