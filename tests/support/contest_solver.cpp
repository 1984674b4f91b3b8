#include "tests/support/contest_solver.hpp"

#include <algorithm>
#include <bit>
#include <sstream>
#include <utility>

namespace solitaire::test {
namespace {

std::uint64_t bit(int square) { return square < 0 ? 0 : std::uint64_t{1} << square; }

}  // namespace

bool ContestSolver::Visited::insert(std::uint32_t code) {
  if (has[code]) return false;
  has[code] = true;
  codes.push_back(code);
  return true;
}

void ContestSolver::Visited::clear() {
  for (const std::uint32_t code : codes) has[code] = false;
  codes.clear();
}

std::string ContestSolver::answer_all(const std::string& input) {
  std::istringstream numbers(input);
  const auto read = [&](Pieces& pieces) {
    for (int& piece : pieces) {
      int row = 0;
      int column = 0;
      numbers >> row >> column;
      piece = (row * 8 + column - 9) & 63;
    }
    return !numbers.fail();
  };
  near_start_.clear();
  std::string output;
  for (Pieces from{}, to{}; read(from) && read(to);) {
    const bool errs = bug_ == Bug::kErrsAtRandom && random_() % 30 == 0;
    output += reachable(from, to) != errs ? "YES\n" : "NO\n";
  }
  return output;
}

bool ContestSolver::reachable(Pieces from, Pieces to) {
  if (bug_ == Bug::kEqualNeverTested && code(from) == code(to)) return false;
  if (bug_ != Bug::kStateKept) near_start_.clear();
  if (bug_ == Bug::kYesIfFirstRowsDiffer && from[0] / 8 != to[0] / 8) return true;
  const bool in_top_half = std::ranges::min(from) < 32;
  const bool one_more =
      bug_ == Bug::kLimitNine || (bug_ == Bug::kOneMoreMoveFromTheTopHalf && in_top_half);
  search({from}, one_more ? 5 : 4, near_start_);
  std::vector<Pieces> targets{to};
  while (bug_ == Bug::kOnlySomeOrders && std::ranges::next_permutation(to).found) {
    targets.push_back(to);
  }
  near_target_.clear();
  search(targets, bug_ == Bug::kLimitSeven ? 3 : 4, near_target_);
  return std::ranges::any_of(near_target_.codes,
                             [&](std::uint32_t each) -> bool { return near_start_.has[each]; });
}

std::uint32_t ContestSolver::code(Pieces pieces) const {
  const auto order = [&](std::size_t low, std::size_t high) {
    const int least = std::min(pieces[low], pieces[high]);
    pieces[high] += pieces[low] - least;
    pieces[low] = least;
  };
  if (bug_ != Bug::kLabelledPieces && bug_ != Bug::kOnlySomeOrders) {
    // A sorting network, since this is where the tests spend their time.
    order(0, 1);
    order(2, 3);
    order(0, 2);
    order(1, 3);
    order(1, 2);
  }
  const int shift = bug_ == Bug::kCollidingCodes ? 16 : 18;
  return static_cast<std::uint32_t>(pieces[0] << shift | pieces[1] << 12 | pieces[2] << 6 |
                                    pieces[3]);
}

void ContestSolver::search(std::vector<Pieces> frontier, int moves, Visited& visited) const {
  for (const Pieces& start : frontier) visited.insert(code(start));
  for (; moves > 0; --moves) {
    for (const Pieces& pieces : std::exchange(frontier, {})) {
      const std::uint64_t occupied =
          bit(pieces[0]) | bit(pieces[1]) | bit(pieces[2]) | bit(pieces[3]);
      for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
        const bool may_jump = piece > 0 || bug_ != Bug::kFirstPieceNeverJumps;
        for (auto rest = landings(occupied, pieces[piece], may_jump); rest != 0; rest &= rest - 1) {
          Pieces next = pieces;
          next[piece] = std::countr_zero(rest);
          if (visited.insert(code(next))) frontier.push_back(next);
        }
      }
    }
    if (bug_ == Bug::kSmallFrontier && frontier.size() > 300) frontier.resize(300);
  }
}

// The next square, or -1 off the board. A direction is the difference of two squares' numbers.
int ContestSolver::after(int square, int way) const {
  if (bug_ == Bug::kWrapsBothWays) {
    return way % 8 == 0 ? (square + way) & 63 : (square & 56) | ((square + way) & 7);
  }
  const int next =
      bug_ == Bug::kWrapsTopToBottom && way % 8 == 0 ? (square + way) & 63 : square + way;
  if (square < 0 || next < 0 || next > 63) return -1;
  if (way % 8 != 0 && next / 8 != square / 8 && bug_ != Bug::kWrapsIntoNextRow) return -1;
  return bug_ == Bug::kArrayOfEight && (next / 8 == 7 || next % 8 == 7) ? -1 : next;
}

bool ContestSolver::forgets_jump(int way, int landing) const {
  return (bug_ == Bug::kNoJumpLeft && way == -1) || (bug_ == Bug::kNoJumpDown && way == 8) ||
         (bug_ == Bug::kNoJumpOntoTopEdge && way == -8 && landing / 8 == 0) ||
         (bug_ == Bug::kNoJumpOntoRightEdge && way == 1 && landing % 8 == 7) ||
         (bug_ == Bug::kNoJumpUpInColumnThree && way == -8 && landing % 8 == 2);
}

int ContestSolver::most_jumped(int way) const {
  if (bug_ == Bug::kJumpOverMany) return 3;
  if (bug_ == Bug::kJumpOverTwoOntoAPiece) return 2;
  return bug_ == Bug::kJumpOverTwo || (bug_ == Bug::kJumpOverTwoInRowsOnly && way % 8 != 0) ? 2 : 1;
}

// In a chain of jumps, `passed` has the squares that the piece has already left.
std::uint64_t ContestSolver::landings(std::uint64_t occupied, int from, bool may_jump,
                                      std::uint64_t passed) const {
  const auto taken = [&](int square) { return (occupied & bit(square)) != 0; };
  std::uint64_t found = 0;
  for (const int way : {-8, 8, -1, 1}) {
    int to = after(from, way);
    if (bug_ == Bug::kJumpsOverNothing) found |= bit(after(to, way)) & ~occupied;
    const bool jump = taken(to);
    for (int jumped = 0; may_jump && taken(to) && jumped < most_jumped(way); ++jumped) {
      to = after(to, way);
    }
    if (bug_ == Bug::kJumpOverTwoOntoAPiece) found |= bit(to);
    if (to < 0 || taken(to) || (jump ? forgets_jump(way, to) : passed != 0)) continue;
    found |= bit(to);
    if (jump && bug_ == Bug::kChainedJumps && (passed & bit(to)) == 0) {
      found |= landings(occupied, to, true, passed | bit(from));
    }
  }
  return found;
}

}  // namespace solitaire::test
