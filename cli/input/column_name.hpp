#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace solitaire::cli {

/// What a cell of a header says, in any spelling: "from_r1", "Start Row 1", "sx1".
struct ColumnName {
  explicit ColumnName(std::string_view text);

  /// 's' for the start, 't' for the target, or 0.
  char side = 0;
  /// 'r' for the row, 'c' for the column, 'x', 'y', or 0.
  char axis = 0;
  /// The digits and the other letters, which tell the piece.
  std::uint64_t number = 0;
  std::string stem;
  bool is_blank = false;
  /// Unlike a word of a sentence: "row", "start", "V1" or "b".
  bool is_label = false;
};

}  // namespace solitaire::cli
