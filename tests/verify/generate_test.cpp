#include <algorithm>
#include <set>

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
            "n\n\nn n n n\nn n n n\n\nn n n n\nn n n n\n");
  expect_refusal("solitaire-db generate --moves 4 --count 2 --judge poj", 2, "one pair");
}

// The checksums stand for "the same on every platform": users keep seeds, not files.
TEST_F(Generate, DependsOnlyOnTheSeed) {
  for (const char* threads : {"1", "3"}) {
    const std::string command =
        std::string("solitaire-db generate --moves 4 --count 3000 --threads ") + threads;
    EXPECT_EQ(output_of(command + " --seed 7 | cksum"), "1239057478 48000\n");
    EXPECT_EQ(output_of(command + " --seed 7 --distance 3-8 | cksum"), "2339359581 48000\n");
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
