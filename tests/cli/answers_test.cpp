#include "tests/support/small_database.hpp"

namespace solitaire::test {
namespace {

class Answers : public SmallDatabase {
 protected:
  // `query` and `solve` must agree.
  [[nodiscard]] std::string answers(const std::string& options) const {
    std::string stored = output_of("solitaire-db query --moves 4 " + options, kPairs);
    EXPECT_EQ(output_of("solitaire-db solve --board 3x4 --pieces 2 --moves 4 " + options, kPairs),
              stored);
    return stored;
  }
};

TEST_F(Answers, WritesEachFormOfAnswer) {
  EXPECT_EQ(answers(""), "YES\nYES\nNO\n");
  EXPECT_EQ(answers("--distance"), "YES 2\nYES 0\nNO\n");
  EXPECT_EQ(answers("--path"), "YES 2 1,1-1,3 1,3-2,3\nYES 0\nNO\n");
  EXPECT_EQ(output_of("solitaire-db query --moves 1 pairs"), "NO\nYES\nNO\n");
  EXPECT_THAT(answers("--json"),
              StartsWith(R"({"from":[[1,1],[1,2]],"to":[[1,2],[2,3]],"reachable":true})"
                         "\n"));
  EXPECT_THAT(answers("--json --distance"), HasSubstr(R"("reachable":false,"distance":null})"));
  EXPECT_EQ(
      answers("--json --path"),
      R"({"from":[[1,1],[1,2]],"to":[[1,2],[2,3]],"reachable":true,"distance":2,"moves":[)"
      R"({"from":[1,1],"to":[1,3],"jump":true},{"from":[1,3],"to":[2,3],"jump":false}]})"
      "\n"
      R"({"from":[[2,2],[3,3]],"to":[[2,2],[3,3]],"reachable":true,"distance":0,"moves":[]})"
      "\n"
      R"({"from":[[1,1],[2,1]],"to":[[2,4],[3,4]],"reachable":false,"distance":null,"moves":null})"
      "\n");
}

TEST_F(Answers, DrawsBoardsToTheWidth) {
  EXPECT_EQ(output_of("head -1 pairs | COLUMNS=30 solitaire-db query --moves 4 --boards"),
            "YES 2 1,1-1,3 1,3-2,3\n"
            "start        1. 1,1-1,3\n"
            "o o . .      + o @ .\n"
            ". . . .      . . . .\n"
            ". . . .      . . . .\n"
            "\n"
            "2. 1,3-2,3\n"
            ". o + .\n"
            ". . @ .\n"
            ". . . .\n"
            "\n");
}

TEST_F(Answers, DrawsOnePairAsSvg) {
  EXPECT_EQ(output_of("head -1 pairs | solitaire-db query --moves 4 --svg a.svg"),
            "YES 2 1,1-1,3 1,3-2,3\n");
  EXPECT_THAT(
      read_file(path("a.svg")),
      testing::ContainsRegex("^<svg .*1. jump 1,1-1,3.*2. step 1,3-2,3.*target: 2 moves.*</svg>"));
  EXPECT_EQ(output_of("tail -1 pairs | solitaire-db query --moves 4 --svg a.svg"), "NO\n");
  EXPECT_THAT(read_file(path("a.svg")), HasSubstr("too far"));
  expect_refusal("solitaire-db query --moves 4 --svg b.svg pairs", 2, "exactly one pair");
  expect_refusal("head -1 pairs | solitaire-db query --moves 4 --svg pairs", 2, "would overwrite");
  expect_refusal("head -1 pairs | solitaire-db query --moves 4 --svg no/where.svg", 3,
                 "cannot write");
  EXPECT_THAT(file_names(), ElementsAre("a.svg", "db", "pairs"));
  EXPECT_EQ(read_file(path("pairs")), kPairs);
}

TEST_F(Answers, ListsAndCountsWhatIsNear) {
  EXPECT_EQ(output_of("solitaire-db reach 1 2 1 1 --moves 1 | sort"),
            "1 1 1 2\n1 1 1 3\n1 1 2 2\n1 2 1 3\n1 2 2 1\n");
  EXPECT_EQ(output_of("solitaire-db reach '[(1,1), (1,2)]' --count --moves 1"), "0 1\n1 4\n");
  expect_refusal("solitaire-db reach 1 1 1", 2,
                 "3 numbers where a position of 2 pieces on 3x4 has 4");
  expect_refusal("solitaire-db reach 1 1 4 1", 2, "row 4 is off the board");
  expect_refusal("solitaire-db reach 1 1 1 2 --moves 3", 2, "--radius 3");
}

TEST_F(Answers, KeepsTheOrderOnManyThreadsUpToAFault) {
  EXPECT_EQ(output_of(R"(
    solitaire-db generate --moves 4 --count 60000 --uniform --answers expected >many
    solitaire-db query --moves 4 --threads 5 many | cmp - expected
    cat many | SOLITAIRE_PORTABLE=1 solitaire-db query --moves 4 --threads 3 --cache 0 | cmp - expected
    solitaire-db solve --board 3x4 --pieces 2 --moves 4 --threads 5 many | cmp - expected
    echo oops | cat many - many | solitaire-db query --moves 4 --threads 5 2>message | cmp - expected
    cut -d: -f2,3 message)"),
            " standard input:120001\n");
}

TEST_F(Answers, AnswersAPairBeforeTheNextIsWritten) {
  EXPECT_EQ(output_of(R"(
    coproc solitaire-db query --moves 4 --threads 2
    ask() { printf "$1" >&"${COPROC[1]}"; read -r -t 60 answer <&"${COPROC[0]}"; echo "$answer"; }
    ask '1 1 1 2\n1 2 2 3\n'; ask '1 1 2 1 2 4 3 4\r'; ask '\n1 1 1 2 1 1 1 2\r\n')"),
            "YES\nNO\nYES\n");
}

}  // namespace
}  // namespace solitaire::test
