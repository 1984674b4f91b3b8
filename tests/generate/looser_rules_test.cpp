#include "generate/looser_rules.hpp"

#include "tests/support/oracle.hpp"
#include "tests/support/sandbox.hpp"

namespace solitaire::test {
namespace {

TEST(LooserRules, WithNothingAddedAreTheGame) {
  const Game game(3, 4, 3);
  const Oracle oracle(game);
  const std::vector<Position> positions = oracle.all_positions();
  for (std::size_t index = 0; index < positions.size(); index += 20) {
    for (const auto& [to, distance] : oracle.distances(positions[index])) {
      const std::optional<Path> path = kLegalMoves.path(game, {positions[index], to}, 4);
      ASSERT_EQ(path.has_value(), distance <= 4);
      if (!path) continue;
      EXPECT_EQ(path->size(), distance);
      EXPECT_TRUE(oracle.replays({positions[index], to}, *path));
    }
  }
}

TEST(LooserRules, AddTheMovesThatTheyName) {
  const Position position{{1, 8}, {1, 7}, {1, 6}, {2, 7}, {2, 8}, {3, 7}};
  const auto added = [&](std::size_t rule, Square from) {
    std::string text;
    for (const Move move : kLooserRules.at(rule).moves_beyond(kLegalMoves, Game(), position)) {
      if (move.from == from) text += to_string(move).substr(4) + ' ';
    }
    return text;
  };
  EXPECT_EQ(added(0, {1, 8}), "1,5 ");
  EXPECT_EQ(added(1, {1, 8}), "3,6 ");
  EXPECT_EQ(added(2, {1, 8}), "3,6 ");
  EXPECT_EQ(added(3, {1, 7}), "2,1 ");
  EXPECT_EQ(added(4, {1, 7}), "1,1 ");
  EXPECT_EQ(added(5, {2, 7}), "8,7 ");
  EXPECT_EQ(added(3, {1, 8}) + added(4, {1, 8}) + added(5, {1, 8}), "");
  EXPECT_EQ(added(6, {1, 8}), "2,1 ");
  EXPECT_EQ(added(7, {1, 8}), "1,1 ");
  EXPECT_EQ(added(8, {1, 8}), "8,8 ");
  EXPECT_EQ(added(9, {3, 7}), "3,5 5,7 ");
  EXPECT_EQ(added(10, {3, 7}), "2,6 4,6 4,8 ");
}

// The search from both ends relies on it.
TEST(LooserRules, CanUndoEveryMove) {
  for (const Game& game : {Game(3, 4, 3), Game(1, 5, 2), Game(2, 2, 2), Game(5, 1, 3)}) {
    for (const Position position : Oracle(game).all_positions()) {
      for (const LooserRule& rule : kLooserRules) {
        for (const Move move : rule.moves(game, position)) {
          ASSERT_TRUE(game.has(move.apply(position)));
          ASSERT_TRUE(rule.allows(game, move.apply(position), {move.to, move.from})) << rule.name;
        }
      }
    }
  }
}

}  // namespace
}  // namespace solitaire::test
