#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "cli/input/position_builder.hpp"
#include "cli/input/token.hpp"
#include "solitaire/game.hpp"

namespace solitaire::cli {

/// Makes pairs of lines of numbers. Throws InputFault.
///
/// A line holds one position or whole pairs; or else every line holds the same part of a position.
/// A line's pairs are released only when it has ended with a right count, so a missing or an extra
/// number never shifts a pair.
class PairBuilder final : public TokenSink {
 public:
  /// A line may be endless, so past this many its pairs are released as they come.
  static constexpr std::size_t kMaxHeldPairs = 16384;

  PairBuilder(const Game& game, std::vector<Pair>& released)
      : game_(game), positions_(game), released_(released) {}

  void add(const Token& token) override;
  void end_line(std::uint64_t last_cell) override;
  void finish() const;

  /// The number of pairs, as given on a line before them.
  void announce(std::uint64_t pairs, std::uint64_t line) { announced_ = {pairs, line}; }

  /// Takes a position from a line that is known to be sound.
  void add_position(Position position, std::uint64_t line) {
    if (const auto pair = join(position, line)) release(*pair);
  }

  [[nodiscard]] std::uint64_t position_size() const { return positions_.size(); }

 private:
  struct Announcement {
    std::uint64_t pairs;
    std::uint64_t line;
  };

  std::optional<Pair> join(Position position, std::uint64_t line) {
    if (start_ != Position()) return Pair{std::exchange(start_, {}), position};
    start_ = position;
    start_line_ = line;
    return std::nullopt;
  }

  void release(Pair pair) {
    if (announced_ && pairs_ == announced_->pairs) fail_surplus();
    ++pairs_;
    released_.push_back(pair);
  }

  void release_held();
  void check_count();
  [[noreturn]] void fail_surplus() const;
  [[noreturn]] void fail_no_target(std::uint64_t line) const;

  Game game_;
  PositionBuilder positions_;
  std::vector<Pair>& released_;
  std::optional<Announcement> announced_;
  std::uint64_t pairs_ = 0;

  Position start_;  // Empty unless it waits for its target.
  std::uint64_t start_line_ = 0;

  // The first line of numbers.
  std::uint64_t first_line_ = 0;
  std::uint64_t first_count_ = 0;

  // The latest line of numbers.
  std::uint64_t line_ = 0;
  std::uint64_t count_ = 0;
  std::uint64_t unpaired_line_ = 0;  // Of a start that was waiting when this line began, or 0.
  std::uint64_t cells_before_ = 0;
  std::uint64_t cell_of_last_ = 0;
  std::vector<Pair> held_;
  std::optional<InputFault> fault_;
};

}  // namespace solitaire::cli
