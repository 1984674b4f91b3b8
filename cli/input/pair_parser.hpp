#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/input/header.hpp"
#include "cli/input/number_lines.hpp"
#include "cli/input/pair_builder.hpp"
#include "cli/input/table.hpp"

namespace solitaire::cli {

/// Turns one file's text into pairs. docs/input.md gives the rules.
///
/// After it throws InputFault, `pairs` holds all that came before the fault and the parser is
/// spent.
class PairParser {
 public:
  /// A table's row may be this long. A longer line of numbers is taken in parts.
  static constexpr std::size_t kMaxLine = 1 << 19;

  /// With `count_only`, it gives no pairs and finds only the faults that need no board.
  PairParser(const Game& game, std::vector<Pair>& pairs, bool count_only = false)
      : pairs_(pairs), builder_(game, pairs, count_only), lines_(builder_) {}

  /// Takes whole lines off the front of `text` until there are `enough` pairs. If there are not,
  /// it leaves at most kMaxLine bytes, which the caller passes again with what follows them.
  void feed(std::string_view& text, std::size_t enough);

  /// Takes what `feed` left at the end of the file.
  void finish(std::string_view rest);

  /// Whether the rest of the file could still hold a fault that may shift pairs.
  [[nodiscard]] bool may_shift_pairs() const { return !table_ || count_; }

 private:
  struct LoneToken {
    std::string text;
    std::uint64_t line;
  };

  template <typename Step>
  void with_line_in_faults(Step step);
  bool take_next(std::string_view& text, std::size_t enough);
  bool take_repeats(std::string_view& text, std::size_t enough);
  bool take_preamble_line(std::string_view& text, std::string_view line);
  void hold_lone_token(std::string_view token);
  void begin_data(std::string_view row, bool counted);

  std::vector<Pair>& pairs_;
  PairBuilder builder_;
  NumberLines lines_;
  std::optional<Table> table_;
  std::uint64_t line_ = 1;
  bool after_return_ = false;
  std::size_t valid_pairs_ = 0;  // Those in `pairs_` that a fault leaves there.

  bool in_data_ = false;
  std::optional<Header> header_;
  std::uint64_t first_text_line_ = 0;
  // A number alone on the first line is a count, unless every number has a line of its own. Then
  // only the total tells, so such lines wait here until it does.
  std::vector<LoneToken> lone_;
  std::optional<std::uint64_t> count_;

  // The shape of the lines from the end of one pair to the end of the next, and the latest such
  // end.
  Shape shape_;
  std::uint64_t shape_lines_ = 0;
  const char* mark_ = nullptr;
  std::uint64_t total_at_mark_ = 0;
};

}  // namespace solitaire::cli
