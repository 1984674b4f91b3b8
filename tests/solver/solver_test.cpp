#include "solitaire/solver.hpp"

#include <array>
#include <cstdlib>
#include <random>
#include <thread>

#include "solitaire/database.hpp"
#include "solver/batch.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/sandbox.hpp"

namespace solitaire::test {
namespace {

const Pair kSample{{{4, 4}, {4, 5}, {5, 4}, {6, 5}}, {{2, 4}, {3, 3}, {3, 6}, {4, 6}}};

std::vector<Pair> shuffled_matrix(const Game& game, std::size_t starts, std::size_t targets) {
  std::mt19937 random(1);
  std::vector<Position> positions = all_positions(game);
  std::ranges::shuffle(positions, random);
  std::vector<Pair> pairs;
  for (const Position from : std::span(positions).first(starts)) {
    for (const Position to : std::span(positions).last(targets)) pairs.push_back({from, to});
  }
  std::ranges::shuffle(pairs, random);
  return pairs;
}

TEST(Solver, KnowsTheJudgesSample) {
  const Solver solver;
  EXPECT_EQ(solver.count_paths(kSample.from, kSample.to), (PathCount{7, 280}));
  EXPECT_EQ(
      solver.best_moves(kSample.from, kSample.to),
      (BestMoves{7, {{{4, 5}, {4, 6}}, {{5, 4}, {3, 4}}, {{6, 5}, {5, 5}}, {{6, 5}, {6, 6}}}}));
}

TEST(Solver, AnswersFromAStaticDestructor) {
  struct LateCaller {
    Solver solver;
    ~LateCaller() { std::_Exit(solver.distance(kSample.from, kSample.to).value_or(0)); }
  };
  const auto call_twice = [] {
    static const LateCaller caller;
    std::exit(caller.solver.reachable(kSample.from, kSample.to) ? 0 : 1);
  };
  EXPECT_EXIT(call_twice(), testing::ExitedWithCode(7), "");
}

TEST(Solver, IsSharedByThreads) {
  const Game game(4, 5, 3);
  const Solver solver(game);
  const std::vector<Pair> pairs = shuffled_matrix(game, 200, 8);
  std::map<Position, std::map<Position, int>> truth;
  for (const Pair pair : pairs) {
    if (!truth.contains(pair.to)) truth[pair.to] = Oracle(game).distances(pair.to);
  }
  const auto ask = [&] {
    std::vector<std::optional<int>> distances(pairs.size());
    solver.distance(pairs, distances, {.max_moves = kAnyMoves, .threads = 2});
    for (std::size_t index = 0; index < pairs.size(); ++index) {
      const auto [from, to] = pairs[index];
      ASSERT_EQ(distances[index], truth.at(to).at(from));
      ASSERT_EQ(solver.distance(from, to, kAnyMoves), distances[index]);
    }
  };
  const std::array threads{std::jthread(ask), std::jthread(ask), std::jthread(ask)};
}

TEST(Solver, SharesWorkBetweenPairsWithACommonEnd) {
  const Game game(6, 6, 3);
  for (const auto& [starts, targets] : {std::pair(1U, 7140U), {7140U, 1U}, {100U, 100U}}) {
    const std::vector<Pair> pairs = shuffled_matrix(game, starts, targets);
    std::vector<std::optional<int>> distances(pairs.size());
    Workspace workspace(game);
    search_batch(workspace, pairs, distances, kAnyMoves, 1);
    // Alone, each pair would count at least once.
    EXPECT_LT(workspace.lease_search()->work(), pairs.size() / 2);
  }
}

TEST(Grouping, PicksTheEndThatMorePairsShare) {
  const Game game(6, 6, 3);
  const HubLimits limits{.starts = 4, .targets = 64};
  const auto hubs = [&](std::size_t starts, std::size_t targets) {
    std::vector<std::pair<bool, std::size_t>> found;
    for (const Group& group : group_pairs(shuffled_matrix(game, starts, targets), limits).groups) {
      found.emplace_back(group.hubs_are_starts, group.hubs);
    }
    return found;
  };
  EXPECT_THAT(hubs(6, 500), ElementsAre(std::pair(true, 4), std::pair(true, 2)));
  EXPECT_THAT(hubs(500, 70), ElementsAre(std::pair(false, 64), std::pair(false, 6)));
  EXPECT_THAT(hubs(15, 15), ElementsAre());
}

void expect_argument_checks(const Engine& engine) {
  const Position good{{1, 1}, {3, 4}};
  const Position bad{{1, 1}, {4, 1}};
  std::array<std::optional<BestMoves>, 2> best;
  std::array<std::optional<PathCount>, 2> counts;
  const std::array<Pair, 2> pairs{{{good, good}, {good, bad}}};
  EXPECT_THROW(engine.best_moves(pairs, best), InvalidArgument);
  EXPECT_THROW(engine.count_paths(pairs, counts), InvalidArgument);
  EXPECT_THROW(engine.count_paths(std::span(pairs).first(1), counts), InvalidArgument);
  EXPECT_THROW(engine.best_moves({}, std::span<std::optional<BestMoves>>(), {.threads = -1}),
               InvalidArgument);
  EXPECT_THROW(static_cast<void>(engine.best_moves(bad, good)), InvalidArgument);
  EXPECT_THROW(static_cast<void>(engine.count_paths(good, good, -1)), InvalidArgument);
  EXPECT_THROW(static_cast<void>(engine.within(bad, 1)), InvalidArgument);
  EXPECT_THROW(static_cast<void>(engine.within(good, -1)), InvalidArgument);
  EXPECT_THROW(static_cast<void>(engine.game().moves(bad)), InvalidArgument);
  EXPECT_EQ(engine.best_moves(good, good), BestMoves());
  EXPECT_EQ(engine.count_paths(good, good), (PathCount{0, 1}));
}

using BothEngines = Sandbox;

TEST_F(BothEngines, CheckTheirArguments) {
  const Game game(3, 4, 2);
  expect_argument_checks(Solver(game));
  expect_argument_checks(Database(build_database(game, 4)));
}

TEST_F(BothEngines, TakeEmptyBracesForEightMoves) {
  const Game game(8, 8, 1);
  const Solver solver(game);
  const Database database(build_database(game, 5));
  const Position from{{1, 1}};
  for (const Engine* engine : std::array<const Engine*, 2>{&solver, &database}) {
    for (const auto& [to, is_near] : {std::pair(Position{{5, 5}}, true), {{{5, 6}}, false}}) {
      EXPECT_EQ(engine->reachable(from, to, {}), is_near);
      EXPECT_EQ(engine->distance(from, to, {}).has_value(), is_near);
      EXPECT_EQ(engine->path(from, to, {}).has_value(), is_near);
      EXPECT_EQ(engine->best_moves(from, to, {}).has_value(), is_near);
      EXPECT_EQ(engine->count_paths(from, to, {}).has_value(), is_near);
    }
  }
  EXPECT_TRUE(Solver().reachable(kSample.from, kSample.to, {}));
}

TEST_F(BothEngines, ListThePositionsAtOneDistance) {
  const Game game(3, 4, 3);
  const Database database(build_database(game, 7));
  const Position from{{1, 1}, {1, 2}, {3, 1}};
  for (int moves = 0; moves <= 7; ++moves) {
    std::vector<Position> expected;
    for (const auto& [position, distance] : Oracle(game).distances(from)) {
      if (distance == moves) expected.push_back(position);
    }
    EXPECT_EQ(database.at_distance(from, moves), expected);
    EXPECT_EQ(Solver(game).at_distance(from, moves), expected);
  }
}

}  // namespace
}  // namespace solitaire::test
