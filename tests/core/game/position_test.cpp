#include "solitaire/position.hpp"

#include <gtest/gtest.h>

#include <climits>

namespace solitaire::test {
namespace {

TEST(Position, HasNoSquareOffTheBoard) {
  const Position full = Position::from_bits(~std::uint64_t{0});
  for (const int row : {INT_MIN, -1, 0, 1, 8, 9, INT_MAX}) {
    for (const int column : {INT_MIN, -1, 0, 1, 8, 9, INT_MAX}) {
      const bool corner = (row == 1 || row == 8) && (column == 1 || column == 8);
      const Square square{row, column};
      EXPECT_EQ(full.has(square), corner) << row << ',' << column;
      EXPECT_EQ(square.bit() != 0, corner) << row << ',' << column;
    }
  }
}

TEST(Position, RefusesAMoveOffTheBoard) {
  const Position position{{1, 8}};
  EXPECT_EQ((Move{{1, 8}, {2, 8}}.apply(position)), (Position{{2, 8}}));
  for (const Move move : {Move{{1, 8}, {1, 9}}, Move{{0, 8}, {1, 7}}, Move{{INT_MIN, 1}, {1, 1}}}) {
    EXPECT_THROW(static_cast<void>(move.apply(position)), InvalidArgument);
    EXPECT_FALSE(move.is_jump());
  }
}

}  // namespace
}  // namespace solitaire::test
