// The full database of four pieces on 8x8.
#include <algorithm>
#include <map>

#include "generate/cases.hpp"
#include "query/set_file.hpp"
#include "solitaire/solver.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/sandbox.hpp"

namespace solitaire::test {
namespace {

class Standard : public Sandbox {
 protected:
  Standard() { use_standard_database(); }

  void expect_truth(Pair pair, int distance) const {
    const auto near = [&](int moves) {
      return distance <= moves ? std::optional(distance) : std::nullopt;
    };
    ASSERT_EQ(oracle.distance(pair, std::max(distance, 8)), distance);
    for (int moves = 0; moves <= 8; ++moves) {
      ASSERT_EQ(database.reachable(pair.from, pair.to, moves), distance <= moves);
      ASSERT_EQ(database.distance(pair.from, pair.to, moves), near(moves));
      ASSERT_EQ(solver.distance(pair.from, pair.to, moves), near(moves));
    }
    std::vector paths{solver.path(pair.from, pair.to, kAnyMoves)};
    if (distance <= 8) paths.push_back(database.path(pair.from, pair.to));
    for (const auto& path : paths) {
      ASSERT_TRUE(path && std::ssize(*path) == distance && oracle.replays(pair, *path));
    }
  }

  const Game game;
  const Database database{standard_database()};
  const Solver solver;
  const Oracle oracle{game};
};

TEST_F(Standard, HasTheKnownCounts) {
  EXPECT_EQ(database.info().classes, 79'920);
  EXPECT_THAT(database.info().keys,
              ElementsAre(79'920, 1'189'732, 8'960'017, 45'134'982, 170'943'321));

  // The file has 50 MB. The margin is for another page size, and for another zstd, whose frames
  // take 4 MB of it.
  EXPECT_LE(database.info().file_bytes, 53'000'000);

  const SetFile file(standard_database());
  std::map<std::size_t, int> classes_by_size;
  std::vector<std::size_t> set_sizes;
  std::size_t pairs_within_one = 0;
  std::size_t pairs_within_four = 0;
  for (std::uint32_t number = 0; number < file.manifest().class_numbers; ++number) {
    const Position representative = file.representative(ClassNumber{number});
    if (representative == Position()) continue;
    const std::size_t size = kOrientations / symmetry_count(game, representative);
    ++classes_by_size[size];
    set_sizes.push_back(database.within(representative, 4).size());
    pairs_within_four += size * set_sizes.back();
    pairs_within_one += size * database.within(representative, 1).size();
  }
  EXPECT_EQ(classes_by_size, (std::map<std::size_t, int>{{1, 4}, {2, 30}, {4, 944}, {8, 78'942}}));
  EXPECT_EQ(std::ranges::min(set_sizes), 495);
  EXPECT_EQ(std::ranges::max(set_sizes), 3'906);
  EXPECT_EQ(pairs_within_one, 9'458'416);
  EXPECT_EQ(pairs_within_four, 1'358'738'744);
}

TEST_F(Standard, HasTheKnownShareOfYes) {
  const std::string yes = output_of(
      "solitaire-db generate --uniform --count 1000000 | solitaire-db query | grep -c YES");
  EXPECT_NEAR(std::stod(yes), 112'500, 1'200);
}

TEST_F(Standard, AnswersTheSamplesAndTheTraps) {
  for (const std::string name : {"data/sample", "data/traps"}) {
    for (const std::string command : {"solitaire-db query", "solitaire-db solve"}) {
      EXPECT_EQ(output_of(command, read_file(source_file(name + ".in"))),
                read_file(source_file(name + ".out")));
    }
  }
}

TEST_F(Standard, SolvesTheLongestPaths) {
  const Pair corners{{{1, 1}, {1, 2}, {2, 1}, {2, 2}}, {{7, 7}, {7, 8}, {8, 7}, {8, 8}}};
  const Pair farthest{{{1, 1}, {1, 2}, {1, 3}, {1, 8}}, {{8, 2}, {8, 6}, {8, 7}, {8, 8}}};
  for (const auto& [pair, moves] : {std::pair{corners, 24}, std::pair{farthest, 27}}) {
    const Path path = solver.path(pair.from, pair.to, kAnyMoves).value_or(Path());
    EXPECT_EQ(path.size(), moves);
    EXPECT_TRUE(oracle.replays(pair, path));
  }
}

TEST_F(Standard, AgreesWithTheOracleAtEveryDistance) {
  for (int distance = 0; distance <= 9; ++distance) {
    const PairSource source = pairs_at_distance(database, distance, distance, 15, 1);
    for (const Case& each : make_cases(database, 8, source, 1, 0, 15)) {
      ASSERT_NO_FATAL_FAILURE(expect_truth(each.pair(), distance));
    }
  }
}

TEST_F(Standard, AgreesWithTheOracleFromSymmetricPositions) {
  Random random(1, 0);
  for (const Position start : {Position{{4, 4}, {4, 5}, {5, 4}, {5, 5}},     // Every symmetry.
                               Position{{2, 3}, {3, 7}, {7, 6}, {6, 2}},     // Quarter turns.
                               Position{{1, 1}, {1, 8}, {3, 4}, {3, 5}},     // A mirror.
                               Position{{1, 1}, {2, 2}, {3, 4}, {4, 3}}}) {  // A diagonal.
    std::map<int, std::vector<Position>> rings;
    for (const auto& [position, moves] : oracle.distances(start, 9))
      rings[moves].push_back(position);
    for (auto& [moves, ring] : rings) {
      random.shuffle(ring);
      const Position most_symmetric =
          std::ranges::max(ring, {}, [&](Position each) { return symmetry_count(game, each); });
      ASSERT_NO_FATAL_FAILURE(expect_truth({start, most_symmetric}, moves));
      ASSERT_NO_FATAL_FAILURE(expect_truth({ring[0], start}, moves));
    }
  }
}

TEST_F(Standard, MixesAboutAsManyYesAsNo) {
  const auto cases = make_cases(database, 8, hard_pairs(database, 8), 1, 0, 4000);
  EXPECT_NEAR(static_cast<double>(std::ranges::count(cases, true, &Case::reachable)), 2000, 200);
}

TEST_F(Standard, PassesVerification) {
  EXPECT_THAT(output_of("solitaire-db verify --seed 1"), HasSubstr("agree on 10,000 hard pairs"));
  EXPECT_THAT(output_of("solitaire-db verify --all"), HasSubstr("the sets of 635,376 positions"));
}

TEST_F(Standard, GivesTheSameAnswersOnPortableCodeAndWithASmallCache) {
  EXPECT_EQ(output_of(R"(
    solitaire-db generate --count 20000 >pairs
    solitaire-db query --path pairs >expected
    SOLITAIRE_PORTABLE=1 solitaire-db query --path pairs | cmp - expected
    solitaire-db query --path --cache 1 pairs | cmp - expected
    wc -l <expected)"),
            "20000\n");
}

TEST_F(Standard, AnswersInLittleAddressSpaceOrNamesTheTrueCause) {
  EXPECT_EQ(output_of(R"(ulimit -v 262144; solitaire-db info >/dev/null &&
                         solitaire-db query "$SOURCE/data/sample.in")"),
            "YES\nNO\nYES\n");
  const Outcome starved = shell("ulimit -v 40000; solitaire-db info");
  EXPECT_EQ(starved.status, 3);
  EXPECT_EQ(starved.err, "solitaire-db: cannot map db into memory: Cannot allocate memory\n");
}

TEST_F(Standard, IsNotReplacedByAnotherGameThroughTheEnvironment) {
  expect_refusal("solitaire-db build --pieces 2", 2, "standard game's default file");
  expect_refusal("solitaire-db build --radius 1", 2, "standard game's default file");
}

TEST_F(Standard, ReadsAHugeTokenAndAHugeLineInLittleMemory) {
  const Outcome outcome = shell(R"(
    { yes 1 1 1 2 1 3 1 4 2>/dev/null | head -c 128M | tr '\n' ' '; echo; head -c 200M /dev/zero | tr '\0' 7; } |
      (ulimit -v 131072; solitaire-db query --threads 1) | uniq -c)");
  EXPECT_EQ(outcome.out, "4194304 YES\n");
  EXPECT_THAT(outcome.err, HasSubstr(":2: "));
}

}  // namespace
}  // namespace solitaire::test
