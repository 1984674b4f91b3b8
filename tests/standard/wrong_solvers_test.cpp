// `stress` against solvers with the bugs that contestants write.
#include <algorithm>
#include <sstream>
#include <unordered_set>

#include "judge/stress.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/sandbox.hpp"

namespace solitaire::test {
namespace {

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
  kStateKept,
};

// Squares from 0 to 63.
using Pieces = std::array<std::int8_t, 4>;
using Visited = std::unordered_set<std::uint32_t>;

// Searches four moves from each end with the same rules, as most solutions do.
class ContestSolver {
 public:
  explicit ContestSolver(Bug bug) : bug_(bug) {}

  std::string answer_all(const std::string& input) {
    std::istringstream numbers(input);
    std::string output;
    for (Pieces from{}, to{}; read(numbers, from) && read(numbers, to);) {
      output += reachable(from, to) ? "YES\n" : "NO\n";
    }
    return output;
  }

 private:
  static bool read(std::istream& numbers, Pieces& pieces) {
    for (auto& piece : pieces) {
      int row = 0;
      int column = 0;
      numbers >> row >> column;
      piece = static_cast<std::int8_t>(row * 8 + column - 9);
    }
    return !numbers.fail();
  }

  bool reachable(Pieces from, Pieces to) {
    if (bug_ == Bug::kEqualNeverTested && code(from) == code(to)) return false;
    if (bug_ != Bug::kStateKept) near_start_.clear();
    search({from}, bug_ == Bug::kLimitNine ? 5 : 4, near_start_);
    std::vector<Pieces> targets{to};
    while (bug_ == Bug::kOnlySomeOrders && std::next_permutation(to.begin(), to.end())) {
      targets.push_back(to);
    }
    Visited near_target;
    search(targets, bug_ == Bug::kLimitSeven ? 3 : 4, near_target);
    return std::ranges::any_of(near_target, [&](auto each) { return near_start_.contains(each); });
  }

  [[nodiscard]] std::uint32_t code(Pieces pieces) const {
    if (bug_ != Bug::kLabelledPieces && bug_ != Bug::kOnlySomeOrders) std::ranges::sort(pieces);
    return load<std::uint32_t>(pieces.data());
  }

  void search(std::vector<Pieces> frontier, int moves, Visited& visited) const {
    for (const Pieces& start : frontier) visited.insert(code(start));
    for (; moves > 0; --moves) {
      for (const Pieces& pieces : std::exchange(frontier, {})) {
        for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
          for (const int square : landings(pieces, pieces[piece])) {
            Pieces next = pieces;
            next[piece] = static_cast<std::int8_t>(square);
            if (visited.insert(code(next)).second) frontier.push_back(next);
          }
        }
      }
    }
  }

  // The next square in a direction, given as the difference of square numbers; -1 off the board.
  [[nodiscard]] int after(int square, int way) const {
    const int next =
        bug_ == Bug::kWrapsTopToBottom && way % 8 == 0 ? (square + way) & 63 : square + way;
    if (square < 0 || next < 0 || next > 63) return -1;
    if (way % 8 != 0 && next / 8 != square / 8 && bug_ != Bug::kWrapsIntoNextRow) return -1;
    return bug_ == Bug::kArrayOfEight && (next / 8 == 7 || next % 8 == 7) ? -1 : next;
  }

  [[nodiscard]] bool forgets_jump(int way, int landing) const {
    return (bug_ == Bug::kNoJumpLeft && way == -1) || (bug_ == Bug::kNoJumpDown && way == 8) ||
           (bug_ == Bug::kNoJumpOntoTopEdge && way == -8 && landing / 8 == 0) ||
           (bug_ == Bug::kNoJumpOntoRightEdge && way == 1 && landing % 8 == 7) ||
           (bug_ == Bug::kNoJumpUpInColumnThree && way == -8 && landing % 8 == 2);
  }

  [[nodiscard]] std::vector<int> landings(const Pieces& pieces, int from,
                                          bool chained = false) const {
    const auto taken = [&](int square) { return std::ranges::count(pieces, square) > 0; };
    std::vector<int> found;
    for (const int way : {-8, 8, -1, 1}) {
      int to = after(from, way);
      const bool jump = taken(to);
      if (jump) to = after(to, way);
      if (taken(to) && bug_ == Bug::kJumpOverTwo) to = after(to, way);
      if (to < 0 || taken(to) || (jump ? forgets_jump(way, to) : chained)) continue;
      found.push_back(to);
      if (jump && !chained && bug_ == Bug::kChainedJumps) {
        for (const int further : landings(pieces, to, true)) found.push_back(further);
      }
    }
    return found;
  }

  Bug bug_;
  Visited near_start_;
};

StressReport try_solver(const Database& database, Bug bug, const StressOptions& options) {
  const auto run = [&](const std::string& input) {
    ProcessResult result;
    result.output = ContestSolver(bug).answer_all(input);
    return result;
  };
  return stress(database, run, options);
}

TEST(WrongSolvers, PassWithoutTheirBugs) {
  const StressReport report =
      try_solver(Database(standard_database()), Bug::kNone, {.pairs = 2000});
  EXPECT_FALSE(report.failure);
  EXPECT_EQ(report.pairs_passed, 2000);
}

class WrongSolver : public testing::TestWithParam<int> {};

TEST_P(WrongSolver, IsCaughtAndShrunkOnEverySeed) {
  const Database database(standard_database());
  const auto bug = static_cast<Bug>(GetParam());
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    const std::optional<Failure> failure = try_solver(database, bug, {.seed = seed}).failure;
    ASSERT_TRUE(failure) << "seed " << seed;
    EXPECT_EQ(failure->kind, Failure::Kind::kWrongAnswer);
    const Case& wrong = failure->input.at(failure->line);
    EXPECT_EQ(wrong.reachable, Oracle(Game()).distance(wrong.pair(), 8).has_value());
    if (bug == Bug::kStateKept) {
      EXPECT_THAT(failure->input.size(), testing::AnyOf(2, 3));
    } else {
      EXPECT_EQ(failure->input.size(), 1);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Each, WrongSolver,
                         testing::Range(1, static_cast<int>(Bug::kStateKept) + 1));

}  // namespace
}  // namespace solitaire::test
