#include "solver/census.hpp"

#include <algorithm>
#include <set>

#include "solitaire/solver.hpp"
#include "solver/multi_source.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/sandbox.hpp"

namespace solitaire::test {
namespace {

using Ends = std::pair<Position, Position>;

void expect_true_census(const Game& game) {
  SCOPED_TRACE(game.name());
  const Oracle oracle(game);
  std::vector<std::vector<Ends>> by_distance;
  for (const Position from : oracle.all_positions()) {
    for (const auto& [to, moves] : oracle.distances(from)) {
      by_distance.resize(std::max(by_distance.size(), static_cast<std::size_t>(moves) + 1));
      by_distance[static_cast<std::size_t>(moves)].emplace_back(from, to);
    }
  }
  std::vector<std::uint64_t> counts(by_distance.size());
  std::ranges::transform(by_distance, counts.begin(), std::ranges::size);

  double progress = 0;
  const Census census = take_census(game, 3, [&](double done) { progress = done; });
  EXPECT_EQ(census.pairs, counts);
  EXPECT_EQ(progress, 1);
  std::vector<Ends> farthest;
  farthest.reserve(census.farthest.size());
  for (const auto [from, to] : census.farthest) farthest.emplace_back(from, to);
  EXPECT_THAT(farthest, testing::UnorderedElementsAreArray(by_distance.back()));
}

TEST(Census, AgreesWithTheOracle) {
  for (const Game& game :
       {Game(1, 2, 1), Game(2, 2, 4), Game(1, 8, 3), Game(7, 1, 2), Game(3, 3, 4), Game(3, 4, 3),
        Game(5, 2, 6), Game(5, 5, 2), Game(8, 8, 1)}) {
    expect_true_census(game);
  }
}

// This game has 1,666 classes, so they take several searches.
TEST(Census, CountsEveryPairOnceWithAnyNumberOfThreads) {
  const Game game(5, 5, 4);
  const Census census = take_census(game, 1, [](double) {});
  std::uint64_t sum = 0;
  for (const std::uint64_t count : census.pairs) sum += count;
  EXPECT_EQ(sum, 12'650 * 12'650);
  const Oracle oracle(game);
  std::uint64_t moves = 0;
  for (const Position from : oracle.all_positions()) moves += oracle.moves(from).size();
  EXPECT_EQ(census.pairs.at(1), moves);
  EXPECT_EQ(census.farthest.size(), census.pairs.back());

  const Census threaded = take_census(game, 4, [](double) {});
  EXPECT_EQ(threaded.pairs, census.pairs);
  EXPECT_EQ(threaded.farthest, census.farthest);
}

TEST(Census, ListsNoMoreThanAThousandFarthestPairs) {
  const Game game(4, 4, 8);
  const Census census = take_census(game, 2, [](double) {});
  ASSERT_GT(census.pairs.back(), 1000);
  ASSERT_EQ(census.farthest.size(), 1000);
  std::set<Ends> distinct;
  const Solver solver(game);
  for (const auto [from, to] : census.farthest) distinct.emplace(from, to);
  EXPECT_EQ(distinct.size(), 1000);
  for (std::size_t index = 0; index < 1000; index += 37) {
    const auto [from, to] = census.farthest[index];
    EXPECT_EQ(solver.distance(from, to, kAnyMoves), std::ssize(census.pairs) - 1);
  }
}

TEST(MultiSourceSearch, AgreesWithTheOracleForAnyNumberOfSources) {
  const Game game(3, 5, 3);
  const Oracle oracle(game);
  const MoveGraph graph(game);
  std::vector<Pair> pairs;
  std::vector<int> truth;
  // This order scatters the first few targets over the board.
  for (std::size_t index = 0; index < 300; ++index) {
    const Position target = graph.position(static_cast<Rank>(index * 101 % graph.size()));
    for (const auto& [start, moves] : oracle.distances(target)) {
      pairs.push_back({start, target});
      truth.push_back(moves);
    }
  }
  for (const std::size_t sources : {1U, 5U, 64U, 65U, 256U, 300U}) {
    for (const int limit : {0, 3, 100}) {
      const auto asked = std::span(pairs).first(sources * graph.size());
      const auto found = search_from_targets(graph, asked, limit);
      for (std::size_t index = 0; index < asked.size(); ++index) {
        ASSERT_EQ(found[index].value_or(-1), truth[index] <= limit ? truth[index] : -1) << sources;
      }
    }
  }
}

using CensusCommand = Sandbox;

TEST_F(CensusCommand, WritesTextOrJson) {
  EXPECT_EQ(output_of("solitaire-db census --board 1x3 --pieces 1"), "0 3\n1 4\n2 2\n");
  EXPECT_EQ(output_of("solitaire-db census --board 1x3 --pieces 1 --json"),
            R"({"pairs":[3,4,2],"farthest":[{"from":[[1,1]],"to":[[1,3]]},)"
            R"({"from":[[1,3]],"to":[[1,1]]}]})"
            "\n");
  expect_refusal("solitaire-db census --pieces 6", 2, "positions");
}

}  // namespace
}  // namespace solitaire::test
