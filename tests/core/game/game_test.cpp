#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "builder/classes.hpp"
#include "core/game/ranking.hpp"
#include "core/game/rules.hpp"
#include "core/game/symmetry.hpp"
#include "solitaire/errors.hpp"
#include "tests/support/oracle.hpp"

namespace solitaire::test {
namespace {

TEST(Position, IgnoresTheOrderOfPieces) {
  EXPECT_EQ((Position{{1, 2}, {8, 8}, {3, 1}}), (Position{{8, 8}, {3, 1}, {1, 2}}));
  EXPECT_EQ((Position{{3, 1}, {1, 2}}).squares(), (std::vector<Square>{{1, 2}, {3, 1}}));
}

TEST(Position, RefusesSharedAndOffBoardSquares) {
  EXPECT_THROW((Position{{1, 1}, {1, 1}}), InvalidArgument);
  for (const Square square : {Square{0, 1}, Square{1, 0}, Square{9, 1}, Square{1, 9}}) {
    EXPECT_THROW(Position{square}, InvalidArgument);
  }
}

TEST(Game, KeepsToItsLimits) {
  EXPECT_EQ(Game().position_count(), 635'376);
  EXPECT_EQ(Game(8, 8, 5).position_count(), 7'624'512);
  EXPECT_EQ(Game(8, 8, 64).position_count(), 1);
  for (const auto& [rows, columns, pieces] : std::vector<std::array<int, 3>>{
           {8, 8, 6}, {8, 8, 32}, {1, 1, 1}, {9, 8, 4}, {0, 8, 4}, {2, 2, 5}, {2, 2, 0}}) {
    EXPECT_THROW(Game(rows, columns, pieces), InvalidArgument);
  }
}

TEST(Ranking, NumbersEveryPositionInAscendingOrder) {
  for (const Game& game : {Game(1, 2, 1), Game(3, 5, 4), Game(5, 3, 7), Game(8, 8, 62)}) {
    std::vector<Position> expected = Oracle(game).all_positions();
    std::ranges::sort(expected);
    ASSERT_EQ(all_positions(game), expected);
    const Ranking ranking(game);
    for (Rank rank = 0; rank < expected.size(); ++rank) {
      ASSERT_EQ(ranking.rank(expected[rank]), rank);
      ASSERT_EQ(ranking.position(rank), expected[rank]);
    }
  }
}

TEST(Rules, MatchTheOracle) {
  for (const Game& game : {Game(1, 8, 3), Game(8, 2, 4), Game(8, 8, 2)}) {
    const Rules rules(game);
    for (const Position position : all_positions(game)) {
      std::multiset<Position> expected;
      for (const auto& [neighbour, moves] : Oracle(game).distances(position, 1)) {
        if (moves == 1) expected.insert(neighbour);
      }
      const auto found = rules.neighbours(position);
      ASSERT_EQ(std::multiset(found.begin(), found.end()), expected);
    }
  }
}

TEST(Symmetry, MovesSquaresAsTheOrientationsBitsSay) {
  const Game game(5, 5, 1);
  EXPECT_EQ(apply_symmetry(game, Orientation{1}, Position{{1, 2}}), (Position{{1, 4}}));
  EXPECT_EQ(apply_symmetry(game, Orientation{2}, Position{{1, 2}}), (Position{{5, 2}}));
  EXPECT_EQ(apply_symmetry(game, Orientation{5}, Position{{1, 2}}), (Position{{4, 1}}));
  EXPECT_EQ(apply_symmetry(Game(2, 3, 1), Orientation{3}, Position{{1, 1}}), (Position{{2, 3}}));
}

TEST(Symmetry, ComposesAndInverts) {
  const Game game;
  const Position position{{1, 2}, {3, 7}, {4, 4}, {8, 5}};
  for (const Orientation first : orientations(game)) {
    EXPECT_EQ(apply_symmetry(game, inverse(first), apply_symmetry(game, first, position)),
              position);
    for (const Orientation second : orientations(game)) {
      EXPECT_EQ(apply_symmetry(game, compose(second, first), position),
                apply_symmetry(game, second, apply_symmetry(game, first, position)));
    }
  }
}

// OEIS A242279, A082966 and A014409.
TEST(Classes, HaveTheKnownCounts) {
  int side = 1;
  for (const std::uint32_t count : {1U, 23U, 252U, 1'666U, 7'509U, 26'865U}) {
    ++side;
    EXPECT_EQ(Classes(Game(side, side, 4)).count, count);
  }
  EXPECT_EQ(Classes(Game(8, 8, 2)).count, 278);
  EXPECT_EQ(Classes(Game(8, 8, 3)).count, 5'278);
}

}  // namespace
}  // namespace solitaire::test
