#include <algorithm>
#include <map>
#include <set>

#include "generate/cases.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/parsing.hpp"
#include "tests/support/sandbox.hpp"

namespace solitaire::test {
namespace {

class Generate : public Sandbox {
 protected:
  Generate() { build_database(game, 2); }

  [[nodiscard]] std::vector<Pair> generate(const std::string& options) const {
    const Parsed parsed = parse(output_of("solitaire-db generate --moves 4 " + options), game);
    EXPECT_EQ(parsed.fault, "");
    return parsed.pairs;
  }

  [[nodiscard]] std::set<int> distances(const std::string& option) const {
    std::set<int> found;
    for (const auto [from, to] : generate("--count 40 --distance " + option)) {
      found.insert(oracle.distances(from).at(to));
    }
    return found;
  }

  const Game game{4, 5, 2};
  const Oracle oracle{game};
};

TEST_F(Generate, GivesEveryDistanceThatExistsAndRefusesTheNext) {
  int greatest = 0;
  for (const Position from : oracle.all_positions()) {
    for (const auto& [to, moves] : oracle.distances(from)) greatest = std::max(greatest, moves);
  }
  for (int distance = 0; distance <= greatest; ++distance) {
    EXPECT_THAT(distances(std::to_string(distance)), ElementsAre(distance));
  }
  EXPECT_THAT(distances("4-7"), ElementsAre(4, 5, 6, 7));
  for (const int distance : {greatest + 1, 1000}) {
    expect_refusal(
        "solitaire-db generate --moves 4 --count 1 --distance " + std::to_string(distance), 2,
        "no two positions");
  }
  expect_refusal("solitaire-db generate --moves 4 --count 1 --distance 5-4", 2, "--distance");
}

TEST_F(Generate, ReportsProgressWhileItRulesOutADistance) {
  const Game crowded(4, 4, 4);  // Its greatest distance is 12.
  build_database(crowded, 2);
  const Database database(path("db"));
  std::vector<double> shares;
  const OnProgress record = [&](double done) { shares.push_back(done); };
  EXPECT_THROW(pairs_at_distance(database, 13, 13, 1, 1, record), InvalidArgument);
  ASSERT_GT(shares.size(), 1);
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_GE(shares.front(), 0);
  EXPECT_LT(shares.back(), 1);
}

TEST_F(Generate, WritesTheTrueAnswers) {
  std::string expected;
  for (const Pair pair : generate("--count 300 --answers out")) {
    expected += oracle.distance(pair, 4) ? "YES\n" : "NO\n";
  }
  EXPECT_EQ(read_file(path("out")), expected);
  expect_refusal("solitaire-db generate --moves 4 --count 1 --answers db", 2,
                 "overwrite a database");
  expect_refusal("solitaire-db generate --moves 4 --count 1 --answers f >f", 2, "overwrite");
  expect_refusal("solitaire-db generate --moves 4 --count 1 --answers -", 2, "must be a file");
}

TEST_F(Generate, FramesAsEachJudgeDoes) {
  const std::string shape = " | tr 1-5 n";
  EXPECT_EQ(output_of("solitaire-db generate --moves 4 --count 1 --judge poj" + shape),
            "n n n n\nn n n n\n");
  EXPECT_EQ(output_of("solitaire-db generate --moves 4 --count 2 --judge spoj" + shape),
            "n\nn n n n\nn n n n\nn n n n\nn n n n\n");
  expect_refusal("solitaire-db generate --moves 4 --count 2 --judge poj", 2, "one pair");
}

TEST_F(Generate, CentresTheHardMixOnTheLimit) {
  const Game wide(8, 8, 3);
  build_database(wide, 2);
  const Oracle truth(wide);
  for (int moves = 0; moves <= 4; ++moves) {
    const std::string command =
        "solitaire-db generate --count 120 --moves " + std::to_string(moves);
    std::map<int, int> counts;
    for (const Pair pair : parse(output_of(command), wide).pairs) {
      ++counts[truth.distance(pair, moves + 1).value_or(-1)];
    }
    EXPECT_GT(counts[moves], 40) << moves;
    EXPECT_GT(counts[moves + 1], 30) << moves;
  }
}

TEST_F(Generate, WritesASuiteOfNumberedFiles) {
  EXPECT_EQ(output_of(R"(
    solitaire-db generate --moves 4 --suite a/b --files 10 --count 3 --judge spoj
    for file in a/b/*.in; do solitaire-db query --moves 4 $file | cmp - ${file%in}out; done
    tail -qn+2 a/b/*.in | cmp - <(solitaire-db generate --moves 4 --count 30)
    solitaire-db generate --moves 4 --suite one --files 2 --judge poj --distance 3
    ls a/b | sed -n '1,2p;$p'; head -1 a/b/07.in; ls one; cat one/*.out)"),
            "01.in\n01.out\n10.out\n3\n01.in\n01.out\n02.in\n02.out\nYES\nYES\n");
}

TEST_F(Generate, LeavesAnOldSuiteAlone) {
  const std::string command = "solitaire-db generate --moves 4 --count 1 ";
  write_file("77.out", "mine");
  expect_refusal(command + "--files 2 --suite .", 2, "77.out exists");
  expect_refusal(command + "--files 2 --suite db", 2, "not a folder");
  expect_refusal(command + "--suite new", 2, "--files");
  expect_refusal(command + "--files 2", 2, "--suite");
  expect_refusal(command + "--files 2 --suite new --answers out", 2, "excludes");
  expect_refusal("solitaire-db generate --moves 4", 2, "--count is required");
  EXPECT_THAT(file_names(), ElementsAre("77.out", "db"));
}

TEST_F(Generate, GivesTheSamePairsAtAnyRadius) {
  const std::string command = R"(
    for kind in '' '--distance 0-8'; do solitaire-db generate --moves 2 --count 500 $kind; done)";
  build_database(game, 1);
  const std::string expected = output_of(command);
  build_database(game, 5);
  EXPECT_EQ(output_of(command), expected);
}

TEST_F(Generate, GivesVariedPairsFarApart) {
  const Game wide(8, 8, 2);
  build_database(wide, 2);
  const Oracle truth(wide);
  std::set<Position> starts;
  const std::string command = "solitaire-db generate --moves 4 --count 60 --distance 13";
  for (const Pair pair : parse(output_of(command), wide).pairs) {
    EXPECT_EQ(truth.distance(pair, 13), 13);
    starts.insert(pair.from);
  }
  EXPECT_GT(starts.size(), 40);
}

// The checksums stand for "the same on every platform": users keep seeds, not files.
TEST_F(Generate, DependsOnlyOnTheSeed) {
  for (const char* threads : {"1", "3"}) {
    const std::string command =
        std::string("solitaire-db generate --moves 4 --count 3000 --threads ") + threads;
    EXPECT_EQ(output_of(command + " --seed 7 | cksum"), "657470974 48000\n");
    EXPECT_EQ(output_of(command + " --seed 7 --distance 3-8 | cksum"), "2112445454 48000\n");
    EXPECT_EQ(output_of(command + " --seed 7 --uniform | cksum"), "4261124037 48000\n");
    EXPECT_NE(output_of(command + " --seed 8"), output_of(command + " --seed 7"));
  }
}

TEST_F(Generate, CopesWithGamesThatLeaveNoRoom) {
  for (const Game& tiny : {Game(1, 2, 1), Game(2, 2, 4), Game(8, 1, 7), Game(8, 8, 63)}) {
    build_database(tiny, 4);
    EXPECT_EQ(parse(output_of("solitaire-db generate --count 200"), tiny).pairs.size(), 200);
  }
  build_database({1, 2, 1}, 4);
  expect_refusal("solitaire-db generate --moves 4 --count 1 --distance 2", 2, "no two positions");
}

}  // namespace
}  // namespace solitaire::test
