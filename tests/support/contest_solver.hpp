// A solver of the standard game, with the bugs that contestants write. It shares no logic with the
// product.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace solitaire::test {

enum class Bug {
  kNone,
  kEqualNeverTested,
  kArrayOfEight,
  kLabelledPieces,
  kOnlySomeOrders,
  kJumpOverTwo,
  kLimitSeven,
  kLimitNine,
  kWrapsIntoNextRow,
  kWrapsTopToBottom,
  kNoJumpLeft,
  kNoJumpDown,
  kNoJumpOntoTopEdge,
  kNoJumpOntoRightEdge,
  kNoJumpUpInColumnThree,
  kChainedJumps,
  kJumpsOverNothing,
  kStateKept,
};

/// Searches four moves from each end with the same rules, as most solutions do.
class ContestSolver {
 public:
  explicit ContestSolver(Bug bug) : bug_(bug) {}

  /// One run. Takes 16 numbers at a time, whatever the lines, for as long as there are any.
  std::string answer_all(const std::string& input);

 private:
  // Squares from 0 to 63.
  using Pieces = std::array<int, 4>;

  // A set of 24-bit codes that is quick to empty.
  struct Visited {
    std::vector<bool> has = std::vector<bool>(std::size_t{1} << 24);
    std::vector<std::uint32_t> codes;

    bool insert(std::uint32_t code);
    void clear();
  };

  bool reachable(Pieces from, Pieces to);
  [[nodiscard]] std::uint32_t code(Pieces pieces) const;
  void search(std::vector<Pieces> frontier, int moves, Visited& visited) const;
  [[nodiscard]] int after(int square, int way) const;
  [[nodiscard]] bool forgets_jump(int way, int landing) const;
  [[nodiscard]] std::uint64_t landings(std::uint64_t occupied, int from, bool chained) const;

  Bug bug_;
  Visited near_start_;
  Visited near_target_;
};

}  // namespace solitaire::test
