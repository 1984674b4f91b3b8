#include "solitaire/position.hpp"

#include <gtest/gtest.h>

#include <climits>
#include <set>
#include <sstream>
#include <unordered_set>

#include "core/game/ranking.hpp"
#include "tests/support/oracle.hpp"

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

TEST(Position, JumpsOnlyTwoSquaresInALine) {
  const std::set<std::string> jumps{"4,4-2,4", "4,4-6,4", "4,4-4,2", "4,4-4,6"};
  for (int index = 0; index < 64; ++index) {
    const Move move{{4, 4}, Square::at(index)};
    EXPECT_EQ(move.is_jump(), jumps.contains(to_string(move))) << move;
  }
}

TEST(Position, IsWrittenAndReadAsText) {
  const Position position{{5, 4}, {4, 4}};
  std::ostringstream stream;
  stream << position << '|' << Move{{4, 4}, {3, 4}} << '|' << Position();
  EXPECT_EQ(stream.str(), "4 4 5 4|4,4-3,4|");
  EXPECT_EQ(parse_position("4 4 5 4"), position);
  EXPECT_EQ(parse_position(" 5 4\t04  4\r\n"), position);
  EXPECT_EQ(parse_move("4,4-3,4"), (Move{{4, 4}, {3, 4}}));
  for (const char* text : {"", "4", "4 4 5", "4 4 x", "4 4 4 4", "0 1", "1 9", "4,4", "4 4.5",
                           "1 4294967297", "1+2"}) {
    EXPECT_THROW(static_cast<void>(parse_position(text)), InvalidArgument) << text;
  }
  for (const char* text : {"", "4,4", "4,4-3,", "4,4-3,44", "4 4 3 4", "a,4-3,4"}) {
    EXPECT_THROW(static_cast<void>(parse_move(text)), InvalidArgument) << text;
  }
}

TEST(Position, HasAWellSpreadHash) {
  const std::vector<Position> positions = all_positions({8, 8, 2});
  EXPECT_EQ(std::unordered_set(positions.begin(), positions.end()).size(), 2016);
  std::set<std::size_t> low_bits;
  for (const Position each : positions) low_bits.insert(std::hash<Position>()(each) % 65536);
  EXPECT_GT(low_bits.size(), 1900);
}

TEST(Position, HasExactlyTheOraclesLegalMoves) {
  const Game game(3, 4, 3);
  for (const Position position : all_positions(game)) {
    const auto near = Oracle(game).distances(position, 1);
    for (int index = 0; index < 32 * 32; ++index) {
      const Move move{Square::at(index / 32), Square::at(index % 32)};
      const bool legal =
          position.has(move.from) && !position.has(move.to) && near.contains(move.apply(position));
      ASSERT_EQ(game.is_legal(position, move), legal) << position << ": " << move;
    }
    EXPECT_FALSE(game.is_legal(position, {{0, 1}, {1, 1}}));
  }
}

}  // namespace
}  // namespace solitaire::test
