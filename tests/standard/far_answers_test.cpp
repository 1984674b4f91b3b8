// Answers that only large games have.
#include "solitaire/solver.hpp"
#include "solver/move_graph.hpp"
#include "tests/support/sandbox.hpp"

namespace solitaire::test {
namespace {

using FarAnswers = Sandbox;

TEST_F(FarAnswers, QueryKnowsTheJudgesSample) {
  use_standard_database();
  const std::string sample = "4 4 4 5 5 4 6 5  2 4 3 3 3 6 4 6\n";
  EXPECT_EQ(output_of("solitaire-db query --best-moves", sample),
            "YES 7 4,5-4,6 5,4-3,4 6,5-5,5 6,5-6,6\n");
  EXPECT_EQ(output_of("solitaire-db query --count-paths", sample), "YES 7 280\n");
}

TEST_F(FarAnswers, ReachAndSolveAgreeOnEveryPosition) {
  use_standard_database();
  EXPECT_EQ(output_of(R"(
    start='1 1 1 2 1 3 1 8'
    solitaire-db reach $start --moves any --count >histogram
    solitaire-db reach $start --moves any | sed "s/^/$start /" |
      solitaire-db solve --moves any --distance |
      awk '{ ++count[$2] } END { for (d = 0; d in count; ++d) print d, count[d] }' | cmp - histogram
    awk '{ total += $2 } END { print $1, total }' histogram)"),
            "27 635376\n");
}

TEST_F(FarAnswers, BestMovesAndCountsFromTheDatabaseAreTheLiveOnes) {
  use_standard_database();
  EXPECT_EQ(output_of(R"(
    solitaire-db generate --count 2000 >pairs
    solitaire-db generate --count 2000 --distance 0-9 >>pairs
    for question in --best-moves --count-paths '--count-paths --moves 6'; do
      solitaire-db query $question pairs | cmp - <(solitaire-db solve $question pairs)
    done
    solitaire-db query --count-paths <<<'4 4 4 5 5 4 6 5  2 4 3 3 3 6 4 6')"),
            "YES 7 280\n");
}

TEST_F(FarAnswers, PathCountsNeverWrap) {
  const Game game(8, 8, 60);
  const Position holes{{8, 6}, {7, 8}, {8, 7}, {8, 8}};
  const Position target = Position::from_bits(~holes.bits());
  const MoveGraph graph(game);
  Sweep sweep(graph);
  sweep.run(graph.rank(target));
  std::vector<__uint128_t> exact(graph.size());
  exact[graph.rank(target)] = 1;
  std::vector<Pair> pairs;
  for (const Rank rank : sweep.within(sweep.farthest())) {
    for (const Rank next : graph.neighbours(rank)) {
      if (sweep.distance(next) > sweep.distance(rank)) exact[next] += exact[rank];
    }
    if (exact[rank] >> 60 != 0) pairs.push_back({graph.position(rank), target});
  }

  std::vector<std::optional<PathCount>> counts(pairs.size());
  Solver(game).count_paths(pairs, counts, {.max_moves = kAnyMoves});
  std::size_t too_many = 0;
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    const __uint128_t paths = exact[graph.rank(pairs[index].from)];
    ASSERT_EQ(counts[index].value().paths,
              paths >> 64 == 0 ? std::optional(static_cast<std::uint64_t>(paths)) : std::nullopt);
    too_many += paths >> 64 == 0 ? 0 : 1;
  }
  EXPECT_GT(too_many, 0);
  EXPECT_LT(too_many, pairs.size());
}

}  // namespace
}  // namespace solitaire::test
