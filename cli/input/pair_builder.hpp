#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "cli/input/shape.hpp"
#include "solitaire/errors.hpp"
#include "solitaire/game.hpp"

namespace solitaire::cli {

/// A fault in the input. The message gives the cause; the reader adds the place. An InvalidArgument
/// from a part of the parser becomes one of these, for the line being read.
struct InputFault : Error {
  InputFault(std::uint64_t at, const std::string& cause, bool shifts = false)
      : Error(cause), line(at), may_shift_pairs(shifts) {}

  /// 0 if no line is to blame.
  std::uint64_t line;
  /// Whether the cause could lie anywhere, so that the pairs before may be wrong.
  bool may_shift_pairs;
};

/// Such as "7 numbers where a position of 4 pieces on 8x8 has 8".
std::string wrong_count(const Game& game, std::uint64_t count);

/// Makes pairs of rows and columns in turn, and appends them to `pairs`.
class PairBuilder {
 public:
  /// With `count_only`, it appends nothing and takes any number from 1 to 8.
  PairBuilder(const Game& game, std::vector<Pair>& pairs, bool count_only = false)
      : game_(game), pairs_(pairs), count_only_(count_only), squares_(size() / 2) {}

  /// Takes a token and its value. Throws InvalidArgument for a square off the board or taken.
  void add(std::string_view token, double value) {
    if (!count_only_ || value < 1 || value > kMaxSide) place(token, value);
    if (++pending_ < 2 * size()) return;
    pending_ = 0;
    ++total_;
  }

  /// Between two pairs: takes up to `most` repeats of the shape off the front of `text`, and
  /// returns how many.
  std::size_t add_repeats(const Shape& shape, std::string_view& text, std::size_t most);

  [[nodiscard]] const Game& game() const { return game_; }
  /// The numbers in a position.
  [[nodiscard]] std::size_t size() const { return 2 * static_cast<std::size_t>(game_.pieces()); }
  [[nodiscard]] std::uint64_t total() const { return total_; }
  /// The numbers taken since the last whole pair.
  [[nodiscard]] std::size_t pending() const { return pending_; }
  [[nodiscard]] Position start() const { return start_; }

 private:
  void place(std::string_view token, double value) {
    const bool is_row = pending_ % 2 == 0;
    if (value < 1 || value > (is_row ? game_.rows() : game_.columns())) fail_off_board(token);
    Square& square = squares_[(pending_ < size() ? pending_ : pending_ - size()) / 2];
    (is_row ? square.row : square.column) = static_cast<int>(value);
    if (pending_ + 1 == size()) start_ = Position(squares_);
    if (pending_ + 1 == 2 * size()) pairs_.push_back({start_, Position(squares_)});
  }

  [[noreturn]] void fail_off_board(std::string_view token) const;

  Game game_;
  std::vector<Pair>& pairs_;
  bool count_only_;
  std::uint64_t total_ = 0;
  std::size_t pending_ = 0;
  std::vector<Square> squares_;
  Position start_;
};

}  // namespace solitaire::cli
