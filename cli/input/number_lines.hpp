#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "cli/input/pair_builder.hpp"
#include "cli/input/tokenizer.hpp"

namespace solitaire::cli {

/// Reads lines that hold only coordinates, in order. A line holds one position or whole pairs; or
/// else every line holds the same part of a position.
class NumberLines {
 public:
  explicit NumberLines(PairBuilder& builder) : builder_(builder) {}

  /// Takes line `number`, or a part of it if it does not end here.
  void add(std::string_view text, std::uint64_t number, bool ends = true);
  void finish() const;

  /// Whether only a part of the latest line has come.
  [[nodiscard]] bool in_line() const { return line_.in_parts; }

 private:
  struct Line {
    Tokenizer tokenizer;
    std::uint64_t numbers = 0;
    std::uint64_t cells_before = 0;
    bool follows_start = false;
    bool in_parts = false;
    // Kept until the line ends, since a wrong count would be its cause and the better message.
    std::optional<InputFault> bad_square;
  };

  void add_numbers(std::string_view text, std::uint64_t number);
  inline void add_number(std::string_view token, double value, std::uint64_t number);
  void check_count(std::uint64_t number);
  [[noreturn]] void fail_no_target(std::uint64_t number) const;

  PairBuilder& builder_;
  Shape shape_;  // Of a pair within a line.
  std::string storage_;
  Line line_;
  std::uint64_t first_line_ = 0;
  std::uint64_t first_numbers_ = 0;
  std::uint64_t previous_line_ = 0;
  bool joined_lines_ = false;
};

}  // namespace solitaire::cli
