// Every pair of several small games, against the oracle.
#include <memory>
#include <thread>

#include "solitaire/database.hpp"
#include "solitaire/solver.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/sandbox.hpp"
#include "verify/audit.hpp"

namespace solitaire::test {
namespace {

struct SmallGame {
  Game game;
  int radius;

  friend std::ostream& operator<<(std::ostream& out, const SmallGame& small) {
    return out << small.game.name() << " radius " << small.radius;
  }
};

class SmallGames : public Sandbox, public testing::WithParamInterface<SmallGame> {
 protected:
  SmallGames() {
    for (const Position from : oracle.all_positions()) {
      for (const auto& [to, moves] : oracle.distances(from)) {
        pairs.push_back({from, to});
        truth.push_back(moves);
      }
    }
    EXPECT_EQ(pairs.size(), game.position_count() * game.position_count());
  }

  [[nodiscard]] std::optional<int> expected(std::size_t index, int max_moves) const {
    return truth[index] <= max_moves ? std::optional(truth[index]) : std::nullopt;
  }

  [[nodiscard]] bool is_right(std::size_t index, int max_moves,
                              const std::optional<Path>& path) const {
    if (!path) return !expected(index, max_moves);
    return std::ssize(*path) == expected(index, max_moves) && oracle.replays(pairs[index], *path);
  }

  const Game game = GetParam().game;
  const int radius = GetParam().radius;
  const Oracle oracle{game};
  std::vector<Pair> pairs;
  std::vector<int> truth;
};

TEST_P(SmallGames, DatabaseAnswersEveryLimit) {
  const Database database(build_database(game, radius));
  const auto answers = std::make_unique<bool[]>(pairs.size());
  for (int moves = 0; moves <= 2 * radius; ++moves) {
    database.reachable(pairs, {answers.get(), pairs.size()}, {.max_moves = moves, .threads = 3});
    for (std::size_t index = 0; index < pairs.size(); ++index) {
      ASSERT_EQ(answers[index], truth[index] <= moves) << "pair " << index << ", moves " << moves;
    }
  }
}

TEST_P(SmallGames, DatabaseGivesDistancesAndShortestPaths) {
  const Database database(build_database(game, radius));
  std::vector<std::optional<int>> distances(pairs.size(), -1);
  std::vector<std::optional<Path>> paths(pairs.size(), Path(1));
  database.distance(pairs, distances, {.max_moves = 2 * radius, .threads = 2});
  database.path(pairs, paths, {.max_moves = 2 * radius, .threads = 2});
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    ASSERT_EQ(distances[index], expected(index, 2 * radius)) << "pair " << index;
    ASSERT_TRUE(is_right(index, 2 * radius, paths[index])) << "pair " << index;
  }
}

TEST_P(SmallGames, ThreadsShareADatabaseWhoseCacheIsTooSmall) {
  const Database database(build_database(game, radius), {.cache_bytes = 3000});
  const auto ask = [&](std::size_t first) {
    for (std::size_t index = first; index < pairs.size(); index += 37) {
      const auto [from, to] = pairs[index];
      ASSERT_EQ(database.reachable(from, to, radius), truth[index] <= radius);
      ASSERT_EQ(database.distance(from, to, 2 * radius), expected(index, 2 * radius));
      ASSERT_TRUE(is_right(index, radius + 1, database.path(from, to, radius + 1)));
    }
  };
  const std::array threads{std::jthread(ask, 0), std::jthread(ask, 0), std::jthread(ask, 1)};
}

TEST_P(SmallGames, DatabaseListsWhatIsNear) {
  const Database database(build_database(game, radius));
  for (const Position from : oracle.all_positions()) {
    for (int moves = 0; moves <= radius; ++moves) {
      std::vector<Position> near;
      for (const auto& [to, distance] : oracle.distances(from, moves)) near.push_back(to);
      ASSERT_EQ(database.within(from, moves), near);
    }
  }
  EXPECT_NO_THROW(audit_file(path("db"), 2, [](double) {}));
}

TEST_P(SmallGames, SolverGivesDistancesAndShortestPaths) {
  const Solver solver(game);
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    const auto [from, to] = pairs[index];
    ASSERT_TRUE(is_right(index, kAnyMoves, solver.path(from, to, kAnyMoves))) << "pair " << index;
    ASSERT_TRUE(is_right(index, truth[index], solver.path(from, to, truth[index])))
        << "pair " << index;
    ASSERT_TRUE(from == to || !solver.reachable(from, to, truth[index] - 1)) << "pair " << index;
  }
}

INSTANTIATE_TEST_SUITE_P(Each, SmallGames,
                         testing::Values(SmallGame{{1, 2, 1}, 1}, SmallGame{{2, 2, 4}, 2},
                                         SmallGame{{1, 8, 3}, 7}, SmallGame{{8, 1, 4}, 3},
                                         SmallGame{{3, 3, 4}, 1}, SmallGame{{3, 4, 3}, 2},
                                         SmallGame{{5, 2, 6}, 3}, SmallGame{{4, 4, 2}, 4},
                                         SmallGame{{5, 5, 2}, 3}, SmallGame{{8, 8, 1}, 5},
                                         SmallGame{{7, 8, 55}, 2}));

using Arguments = Sandbox;

TEST_F(Arguments, AreCheckedByTheLibrary) {
  const Game game(3, 4, 2);
  const Database database(build_database(game, 2));
  const Position good{{1, 1}, {3, 4}};
  const Solver solver(game);
  // The message shows that a call was refused for the intended reason.
  const auto refused_with = [](const char* words) {
    return testing::ThrowsMessage<InvalidArgument>(HasSubstr(words));
  };
  for (const Position bad : {Position{{1, 1}}, Position{{1, 1}, {4, 1}}, Position()}) {
    EXPECT_THAT([&] { return database.reachable(good, bad, 4); }, refused_with("not a position"));
    EXPECT_THAT([&] { return database.within(bad, 1); }, refused_with("not a position"));
    EXPECT_THAT([&] { return solver.distance(bad, good); }, refused_with("not a position"));
  }
  EXPECT_THAT([&] { return database.reachable(good, good); }, refused_with("4 moves, not 8"));
  EXPECT_THAT([&] { return database.distance(good, good, 5); }, refused_with("4 moves, not 5"));
  EXPECT_THAT([&] { return database.path(good, good, -1); }, refused_with("negative"));
  EXPECT_THAT([&] { return database.within(good, 3); }, refused_with("2 moves, not 3"));
  EXPECT_THAT([&] { return solver.path(good, good, -1); }, refused_with("negative"));

  const std::array pairs{Pair{good, good}, Pair{good, good}};
  std::array<bool, 3> answers{};
  for (const Engine* engine : std::array<const Engine*, 2>{&database, &solver}) {
    const auto ask = [&](std::size_t count) {
      engine->reachable(pairs, std::span(answers).first(count), {.max_moves = 4});
    };
    EXPECT_THAT([&] { ask(1); }, refused_with("as many answers, not 1"));
    EXPECT_THAT([&] { ask(3); }, refused_with("as many answers, not 3"));
    EXPECT_NO_THROW(ask(2));
  }
  EXPECT_THROW(Database(path("nothing")), MissingDatabase);
}

}  // namespace
}  // namespace solitaire::test
