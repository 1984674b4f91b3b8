#include "generate/random.hpp"
#include "query/set_file.hpp"
#include "solitaire/database.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/sandbox.hpp"
#include "verify/audit.hpp"

namespace solitaire::test {
namespace {

using LargeGame = Sandbox;

TEST_F(LargeGame, AgreesWithTheOracleAcrossSeveralBands) {
  const Game game(6, 7, 5);
  const Oracle oracle(game);
  const Database database(build_database(game, 2));
  ASSERT_GE(SetFile(path("db")).manifest().bands(), 3);
  Random random(1, 1);
  for (int start = 0; start < 12; ++start) {
    const Position from = random.fill({}, game.board(), game.pieces());
    for (const auto& [to, moves] : oracle.distances(from, 5)) {
      if (moves > 2 && random.below(20) != 0) continue;
      const std::optional<Path> way = database.path(from, to, 4);
      ASSERT_EQ(database.reachable(from, to, 4), moves <= 4);
      ASSERT_TRUE(way ? std::ssize(*way) == moves && oracle.replays({from, to}, *way) : moves > 4);
    }
  }
  EXPECT_NO_THROW(audit_file(path("db"), 2, [](double) {}));
}

}  // namespace
}  // namespace solitaire::test
