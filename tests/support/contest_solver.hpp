// A solver of the standard game, with the bugs that contestants write. It shares no logic with the
// product.
#pragma once

#include <array>
#include <cstdint>
#include <random>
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
  kJumpOverMany,
  kJumpOverTwoInRowsOnly,
  kJumpOverTwoOntoAPiece,
  kWrapsBothWays,
  kCollidingCodes,
  kSmallFrontier,
  kFirstPieceNeverJumps,
  kOneMoreMoveFromTheTopHalf,
  kYesIfFirstRowsDiffer,
  kErrsAtRandom,
};

/// Searches four moves from each end with the same rules, as most solutions do.
class ContestSolver {
 public:
  explicit ContestSolver(Bug bug) : bug_(bug) {}

  /// Makes one run. It reads 16 numbers at a time, whatever the lines, until none are left.
  std::string answer_all(const std::string& input);

 private:
  // Each piece is the number of its square, from 0 to 63.
  using Pieces = std::array<int, 4>;

  // A set of 24-bit codes that is quick to empty.
  struct Visited {
    std::vector<bool> has = std::vector<bool>(1UZ << 24);
    std::vector<std::uint32_t> codes;

    bool insert(std::uint32_t code);
    void clear();
  };

  bool reachable(Pieces from, Pieces to);
  [[nodiscard]] std::uint32_t code(Pieces pieces) const;
  void search(std::vector<Pieces> frontier, int moves, Visited& visited) const;
  [[nodiscard]] int after(int square, int way) const;
  [[nodiscard]] bool forgets_jump(int way, int landing) const;
  [[nodiscard]] int most_jumped(int way) const;
  [[nodiscard]] std::uint64_t landings(std::uint64_t occupied, int from, bool may_jump,
                                       std::uint64_t passed = 0) const;

  Bug bug_;
  std::mt19937 random_;  // It is not reset between runs.
  Visited near_start_;
  Visited near_target_;
};

}  // namespace solitaire::test
