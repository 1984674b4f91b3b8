// Every kind of answer for every pair of small games, from each source, against the oracle.
#include <algorithm>
#include <memory>
#include <random>

#include "solitaire/database.hpp"
#include "solitaire/solver.hpp"
#include "solver/batch.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/sandbox.hpp"

namespace solitaire::test {
namespace {

struct NamedGame : Game {
  using Game::Game;
  friend std::ostream& operator<<(std::ostream& out, const NamedGame& game) {
    return out << game.name();
  }
};

class EveryPair : public Sandbox, public testing::WithParamInterface<NamedGame> {
 protected:
  EveryPair() {
    for (const Position to : positions) {
      for (const auto& [from, ways] : oracle.ways_to(to)) cases.push_back({{from, to}, ways});
    }
    std::ranges::shuffle(cases, std::mt19937(1));
    for (const Case& each : cases) pairs.push_back(each.pair);
    EXPECT_EQ(pairs.size(), game.position_count() * game.position_count());
  }

  struct Case {
    Pair pair;
    Oracle::Ways ways;

    [[nodiscard]] int distance() const { return ways.best.distance; }

    template <typename Value>
    [[nodiscard]] std::optional<Value> if_within(int max_moves, const Value& value) const {
      return distance() <= max_moves ? std::optional(value) : std::nullopt;
    }
  };

  void expect_batch_answers(const Engine& engine, int max_moves) const {
    const BatchOptions options{.max_moves = max_moves, .threads = 3};
    // Each answer starts out wrong, and must be overwritten.
    const auto reachable = std::make_unique<bool[]>(pairs.size());
    std::vector<std::optional<int>> distances(pairs.size(), -1);
    std::vector<std::optional<BestMoves>> best(pairs.size(), BestMoves{-1, {Move()}});
    std::vector<std::optional<PathCount>> counts(pairs.size(), PathCount());
    engine.reachable(pairs, {reachable.get(), pairs.size()}, options);
    engine.distance(pairs, distances, options);
    engine.best_moves(pairs, best, options);
    engine.count_paths(pairs, counts, options);
    for (std::size_t index = 0; index < pairs.size(); ++index) {
      const Case& each = cases[index];
      ASSERT_EQ(reachable[index], each.distance() <= max_moves) << "pair " << index;
      ASSERT_EQ(distances[index], each.if_within(max_moves, each.distance())) << "pair " << index;
      ASSERT_EQ(best[index], each.if_within(max_moves, each.ways.best)) << "pair " << index;
      ASSERT_EQ(counts[index], each.if_within(max_moves, each.ways.count)) << "pair " << index;
    }
  }

  const Game game = GetParam();
  const Oracle oracle{game};
  const Solver solver{game};
  const std::vector<Position> positions = oracle.all_positions();
  std::vector<Case> cases;
  std::vector<Pair> pairs;
};

TEST_P(EveryPair, SolverAnswersOneAtATime) {
  for (const Case& each : cases) {
    const auto [from, to] = each.pair;
    for (const int moves : {std::max(each.distance() - 1, 0), each.distance(), kAnyMoves}) {
      ASSERT_EQ(solver.reachable(from, to, moves), each.distance() <= moves);
      ASSERT_EQ(solver.distance(from, to, moves), each.if_within(moves, each.distance()));
      ASSERT_EQ(solver.best_moves(from, to, moves), each.if_within(moves, each.ways.best));
      ASSERT_EQ(solver.count_paths(from, to, moves), each.if_within(moves, each.ways.count));
    }
  }
}

TEST_P(EveryPair, BatchesAnswerInOrder) {
  for (const int moves : {0, 3, kAnyMoves}) expect_batch_answers(solver, moves);
  const Database database(build_database(game, 4));
  for (const int moves : {0, 3, 6, 8}) expect_batch_answers(database, moves);
  // These limits use the sets of one radius for the start, and of another for the target.
  const Database larger(build_database(game, 6), {.cache_bytes = 3000});
  for (const int moves : {5, 9, 11}) expect_batch_answers(larger, moves);
}

// Whether a batch shares a search depends on its cost, so this asks for each kind of sharing.
TEST_P(EveryPair, SharedSearchesAgreeFromEitherEnd) {
  constexpr int kMoves = 5;
  Workspace workspace(game);
  for (const bool hubs_are_starts : {false, true}) {
    std::map<Position, std::vector<std::size_t>> by_hub;
    for (std::size_t index = 0; index < pairs.size(); ++index) {
      by_hub[hubs_are_starts ? pairs[index].from : pairs[index].to].push_back(index);
    }
    std::vector<std::optional<int>> distances(pairs.size(), -1);
    std::vector<std::optional<Path>> paths(pairs.size(), Path(1));
    std::vector<std::optional<BestMoves>> best(pairs.size(), BestMoves{-1, {Move()}});
    std::vector<std::optional<PathCount>> counts(pairs.size(), PathCount());
    for (const auto& [hub, indexes] : by_hub) {
      for (const AnswerSpan answers : std::vector<AnswerSpan>{distances, paths, best, counts}) {
        search_group(workspace, pairs, {hubs_are_starts, 1, indexes}, answers, kMoves);
      }
    }
    for (std::size_t index = 0; index < pairs.size(); ++index) {
      const Case& each = cases[index];
      ASSERT_EQ(distances[index], each.if_within(kMoves, each.distance()));
      ASSERT_EQ(best[index], each.if_within(kMoves, each.ways.best));
      ASSERT_EQ(counts[index], each.if_within(kMoves, each.ways.count));
      // The very same path, so that output does not depend on how input was batched.
      ASSERT_EQ(paths[index], solver.path(each.pair.from, each.pair.to, kMoves));
    }
  }
}

TEST_P(EveryPair, BatchedPathsAreShortestAndLegal) {
  std::vector<std::optional<Path>> paths(pairs.size());
  solver.path(pairs, paths, {.max_moves = kAnyMoves, .threads = 2});
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    ASSERT_EQ(std::ssize(paths[index].value()), cases[index].distance());
    ASSERT_TRUE(oracle.replays(pairs[index], paths[index].value()));
  }
}

TEST_P(EveryPair, PositionsListTheirMovesAndWhatIsNear) {
  for (const Position from : positions) {
    ASSERT_EQ(game.moves(from), oracle.moves(from));
    for (const int moves : {0, 2, kAnyMoves}) {
      std::vector<Position> near;
      std::vector<std::size_t> histogram;
      for (const auto& [to, distance] : oracle.distances(from, moves)) {
        near.push_back(to);
        histogram.resize(std::max(histogram.size(), static_cast<std::size_t>(distance) + 1));
        ++histogram[static_cast<std::size_t>(distance)];
      }
      ASSERT_EQ(solver.within(from, moves), near);
      ASSERT_EQ(solver.histogram(from, moves), histogram);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Each, EveryPair,
                         testing::Values(NamedGame{1, 2, 1}, NamedGame{2, 2, 4}, NamedGame{1, 8, 3},
                                         NamedGame{8, 1, 4}, NamedGame{3, 3, 4}, NamedGame{2, 4, 3},
                                         NamedGame{4, 2, 5}, NamedGame{5, 3, 2}, NamedGame{8, 8, 1},
                                         NamedGame{3, 4, 10}, NamedGame{5, 8, 39}));

}  // namespace
}  // namespace solitaire::test
