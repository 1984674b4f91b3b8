#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/input/header.hpp"
#include "cli/input/shape.hpp"

namespace solitaire::cli {

/// A fault in the input. The message gives the cause; the reader adds the place.
struct InputFault : Error {
  InputFault(std::uint64_t at, const std::string& cause, bool shifts = false)
      : Error(cause), line(at), may_shift_pairs(shifts) {}

  /// 0 if no line is to blame.
  std::uint64_t line;
  /// Whether the cause could lie anywhere, so that the pairs before may be wrong.
  bool may_shift_pairs;
};

/// Turns one file's text into pairs. docs/input.md gives the rules. After it throws InputFault,
/// `pairs` holds all that came before the faulty line and the parser is spent.
class PairParser {
 public:
  /// A table's row may be this long. A longer line of numbers is taken a pair at a time.
  static constexpr std::size_t kMaxLine = 1 << 19;

  /// Appends to `pairs`, and to `listed` every square in the text's order. Without `pairs` it only
  /// checks the totals, and counts on past a faulty line.
  PairParser(const Game& game, std::vector<Pair>* pairs, std::vector<Square>* listed = nullptr)
      : game_(game), pairs_(pairs), listed_(listed) {}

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

  // These take from the front of `text`, and return false if they cannot yet.
  bool take_repeats(std::string_view& text, std::size_t most);
  bool take_line(std::string_view& text);
  bool take_preamble(std::string_view& text, std::string_view line);
  bool take_row(std::string_view& text, std::string_view line);

  void hold_lone(std::string_view token);
  void begin_data(std::string_view row, bool counted);
  void add_line(std::string_view line);
  void check_cells(std::string_view line) const;
  void check_count(std::uint64_t count);
  void add_tokens();
  [[noreturn]] void fail_total(std::uint64_t line, const std::string& cause) const;
  [[noreturn]] void fail_no_target() const;
  [[nodiscard]] std::size_t pairs() const { return pairs_ != nullptr ? pairs_->size() : 0; }
  [[nodiscard]] std::size_t pending() const { return numbers_ % (2 * size_); }

  Game game_;
  std::size_t size_ = 2 * static_cast<std::size_t>(game_.pieces());  // The numbers in a position.
  std::vector<Pair>* pairs_;
  std::vector<Square>* listed_;
  std::vector<Square> squares_ = std::vector<Square>(size_ / 2);
  Position position_;  // The latest whole one.
  std::uint64_t numbers_ = 0;
  std::uint64_t line_ = 1;
  bool after_return_ = false;
  Tokens tokens_;
  Tokens cells_;

  bool in_data_ = false;
  std::optional<Header> header_;
  std::uint64_t header_line_ = 0;
  std::optional<Table> table_;
  // A number alone on the first line is a count, unless every number has a line of its own. Then
  // only the total tells, so such lines wait here until it does.
  std::vector<LoneToken> lone_;
  std::optional<std::uint64_t> count_;

  std::uint64_t part_ = 0;  // The numbers per line, if that is less than a position.
  std::uint64_t last_line_ = 0;
  std::optional<InputFault> passed_;         // The first faulty line that was counted.
  bool joined_lines_ = false;                // Whether a pair has spanned lines.
  std::optional<std::uint64_t> long_start_;  // Within a long line, `numbers_` at its start.

  // The fast path learns from the text and the numbers since `mark_`, where a pair ended.
  std::array<Shape, 2> shapes_;  // Such as the rows that end in YES and those that end in NO.
  std::uint64_t misses_ = 0;
  const char* mark_ = nullptr;
  Tokens since_mark_;
};

}  // namespace solitaire::cli
