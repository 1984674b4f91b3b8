#pragma once

#include <array>
#include <memory>

#include "cli/input/header.hpp"
#include "cli/input/shape.hpp"

namespace solitaire::cli {

/// What a parser keeps of the text.
enum class Keep {
  kTotals,  ///< No pairs. It only checks the totals, and counts on past a faulty line.
  kPairs,
  kRows,     ///< The pairs, and their rows if a table has a pair per row.
  kSquares,  ///< The pairs, and every square in the order of the text.
};

/// Consecutive pairs of the input, with what else was kept of them.
struct Batch {
  [[nodiscard]] std::string_view row(std::size_t index) const {
    const std::size_t start = index == 0 ? 0 : row_ends[index - 1];
    return std::string_view(rows).substr(start, row_ends[index] - start);
  }

  std::vector<Pair> pairs;
  std::vector<Square> squares;
  std::string file;
  std::shared_ptr<const Table> table;  ///< Null unless there are rows.
  std::string rows;                    ///< The text of the rows, without line ends between them.
  std::vector<std::size_t> row_ends;
};

/// Turns one file's text into pairs. docs/input.md gives the rules. After it throws InputFault, the
/// batch holds all that came before the faulty line, and the parser must not be used again.
class PairParser {
 public:
  /// Appends to `batch`. `columns` comes from parse_columns().
  PairParser(const Game& game, Names columns, Keep keep, Batch& batch)
      : game_(game), keep_(keep), batch_(batch), header_(size_ / 2, std::move(columns)) {}

  /// Takes whole lines off the front of `text` until there are `enough` pairs. If there are not,
  /// it leaves at most kMaxLine bytes, which the caller passes again with what follows them.
  void feed(std::string_view& text, std::size_t enough);

  /// Takes what `feed` left at the end of the file.
  void finish(std::string_view rest);

  /// Whether the rest of the file could still hold a fault that may shift pairs.
  [[nodiscard]] bool may_shift_pairs() const { return !has_pair_per_row() || count_; }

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
  void begin_data(std::string_view row, bool has_count);
  void keep_row(std::string_view row);
  void add_line(std::string_view line);
  void check_cells(std::string_view line) const;
  void check_count(std::uint64_t count);
  void add_tokens();
  [[nodiscard]] std::string with_hint(const std::string& cause) const;
  [[noreturn]] void fail_total(std::uint64_t line, const std::string& cause) const;
  [[noreturn]] void fail_no_target() const;
  [[nodiscard]] std::size_t pending() const { return numbers_ % (2 * size_); }
  // A pivot table has at most three header rows, and the first of them may look like a pair.
  [[nodiscard]] bool may_be_in_header() const {
    return starts_like_header_ && numbers_ < 3 * (2 * size_);
  }
  [[nodiscard]] bool has_pair_per_row() const {
    return table_ && table_->layout.columns.size() * table_->layout.numbers_per_cell == 2 * size_;
  }

  Game game_;
  std::size_t size_ = 2 * static_cast<std::size_t>(game_.pieces());  // The numbers in a position.
  Keep keep_;
  Batch& batch_;
  std::vector<Square> squares_ = std::vector<Square>(size_ / 2);
  Position position_;  // The latest whole position.
  std::uint64_t numbers_ = 0;
  std::uint64_t line_ = 1;
  std::uint64_t last_line_ = 0;  // The latest line that was not empty.
  bool after_return_ = false;
  Tokens tokens_;
  Tokens cells_;

  bool in_data_ = false;
  Header header_;
  std::string first_row_;
  bool starts_like_header_ = false;  // Whether the first pair could be a row of piece numbers.
  std::shared_ptr<const Table> table_;
  // A number alone on the first line counts the pairs, unless every number has a line of its own.
  // Only the total tells those cases apart, so such lines wait here until it is known.
  std::vector<LoneToken> lone_;
  std::optional<std::uint64_t> count_;

  std::uint64_t part_ = 0;                 // The numbers per line, if that is less than a position.
  std::optional<InputFault> first_fault_;  // The first faulty line that was counted past.
  bool joined_lines_ = false;              // Whether a pair has spanned lines.
  std::optional<std::uint64_t> long_start_;  // Within a long line, `numbers_` at its start.

  // The fast path learns from the text and the numbers since `mark_`, where a pair ended. It keeps
  // two shapes, such as those of the rows that end in YES and in NO.
  std::array<Shape, 2> shapes_;
  std::uint64_t misses_ = 0;
  const char* mark_ = nullptr;
  Tokens since_mark_;
};

}  // namespace solitaire::cli
