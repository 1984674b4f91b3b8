#include "cli/output/answers.hpp"

#include "core/system/format_text.hpp"
#include "tests/support/oracle.hpp"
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

TEST_F(Answers, WritesBestMovesAndPathCounts) {
  EXPECT_EQ(answers("--best-moves"), "YES 2 1,1-1,3\nYES 0\nNO\n");
  EXPECT_EQ(answers("--count-paths"), "YES 2 1\nYES 0 1\nNO\n");
  EXPECT_EQ(answers("--json --best-moves | cut -d, -f9-"),
            R"("reachable":true,"distance":2,"best_moves":[{"from":[1,1],"to":[1,3],"jump":true}]})"
            "\n"
            R"("reachable":true,"distance":0,"best_moves":[]})"
            "\n"
            R"("reachable":false,"distance":null,"best_moves":null})"
            "\n");
  expect_refusal("solitaire-db solve --best-moves --count-paths", 2, "--count-paths");
}

TEST_F(Answers, WritesPlainInputAsCsv) {
  EXPECT_EQ(answers("--csv --path"),
            "start,target,reachable,distance,moves\r\n"
            "1 1 1 2,1 2 2 3,YES,2,\"1,1-1,3 1,3-2,3\"\r\n"
            "2 2 3 3,2 2 3 3,YES,0,\r\n"
            "1 1 2 1,2 4 3 4,NO,,\r\n");
  EXPECT_THAT(answers("--csv"), StartsWith("start,target,reachable\r\n1 1 1 2,1 2 2 3,YES\r\n"));
  EXPECT_THAT(answers("--csv --distance"), HasSubstr(",distance\r\n1 1 1 2,1 2 2 3,YES,2\r\n"));
  EXPECT_THAT(answers("--csv --best-moves"),
              HasSubstr(",best_moves\r\n1 1 1 2,1 2 2 3,YES,2,\"1,1-1,3\"\r"));
  EXPECT_THAT(answers("--csv --count-paths"), HasSubstr(",paths\r\n1 1 1 2,1 2 2 3,YES,2,1\r\n"));
  EXPECT_EQ(output_of("solitaire-db solve --csv"), "start,target,reachable\r\n");
  expect_refusal("solitaire-db solve --csv --json", 2, "--csv");
}

TEST_F(Answers, GivesRowsBackWithAllTheirCellsAsText) {
  write_file("table",
             "Title\n=id;target;start;note\n"
             "-5;1 2 2 3;(1,1) (1,2);\"a \"\"b\"\"\nc\"\n;;;\n"
             "\"#2\";2 4 3 4;1 1 2 1; =1+1\n"
             "@x;1 1 1 2;1 1 1 2;-\n");
  EXPECT_EQ(answers("--csv --distance table"),
            "'=id,target,start,note,reachable,distance\r\n"
            "-5,1 2 2 3,\"(1,1) (1,2)\",\"a \"\"b\"\"\nc\",YES,2\r\n"
            "\"#2\",2 4 3 4,1 1 2 1,' =1+1,NO,\r\n"
            "'@x,1 1 1 2,1 1 1 2,'-,YES,0\r\n");
  EXPECT_EQ(
      output_of("solitaire-db query --moves 4 --csv --columns 4-5", "a,+b,,1 1 1 2,1 1 1 3\n"),
      "column1,column2,column3,column4,column5,reachable\r\na,'+b,,1 1 1 2,1 1 1 3,YES\r\n");
}

TEST_F(Answers, RenamesCopiedColumnsThatClashWithAnswers) {
  const std::string again = " | solitaire-db query --moves 1 --csv";
  EXPECT_THAT(output_of("solitaire-db query --moves 4 --csv --distance pairs" + again + again),
              StartsWith("start,target,input_reachable,distance,input_input_reachable,reachable\r\n"
                         "1 1 1 2,1 2 2 3,YES,2,NO,NO\r\n"));
}

TEST_F(Answers, WritesOneCsvHeaderForSeveralFiles) {
  write_file("a", "id,start,target\n1,1 1 1 2,1 1 1 3\n");
  write_file("b", "id;start;target\n2;1 1 1 2;1 1 1 3\n");
  const std::string both =
      "id,start,target,reachable\r\n1,1 1 1 2,1 1 1 3,YES\r\n2,1 1 1 2,1 1 1 3,YES\r\n";
  EXPECT_EQ(answers("--csv a b"), both);
  const Outcome outcome = shell("solitaire-db query --moves 4 --csv a b pairs");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(outcome.out, both);
  EXPECT_THAT(outcome.err, HasSubstr("pairs has other columns than the files before it"));
}

TEST_F(Answers, KeepsEachRowWithItsAnswerOnManyThreads) {
  EXPECT_EQ(output_of(R"(
    solitaire-db generate --moves 4 --count 30000 --uniform --answers expected.out | paste -d, - - >many
    { echo id,start,target; seq 30000 | paste -d, - many; } >rows
    { echo reachable; cat expected.out; } | paste -d, rows - | sed 's/$/\r/' >expected.csv
    sed '0~1000s/$/\n/; 0~7000s/$/\n# remark/' rows >table
    for command in query 'solve --board 3x4 --pieces 2'; do
      solitaire-db $command --moves 4 --threads 3 --csv table | cmp - expected.csv
      sed 's/$/\r/' table | solitaire-db $command --moves 4 --threads 3 --csv | cmp - expected.csv
    done)"),
            "");
}

TEST(AnswerLines, FitTheLongestAnswers) {
  std::vector<std::optional<PathCount>> counts{PathCount{9, 1}, PathCount{108, UINT64_MAX},
                                               PathCount{10, std::nullopt}, std::nullopt};
  EXPECT_EQ(cli::text_lines(std::span(counts)),
            "YES 9 1\nYES 108 18446744073709551615\nYES 10 >18446744073709551615\nNO\n");
  EXPECT_EQ(cli::csv_lines(std::span(counts)),
            "YES,9,1\r\nYES,108,18446744073709551615\r\nYES,10,>18446744073709551615\r\nNO,,\r\n");
  const Position corner{{8, 8}};
  const std::string start = R"({"from":[[8,8]],"to":[[8,8]],"reachable":)";
  EXPECT_EQ(cli::json_lines(std::vector(4, Pair{corner, corner}), std::span(counts)),
            start + R"(true,"distance":9,"paths":1})" + '\n' +                           //
                start + R"(true,"distance":108,"paths":18446744073709551615})" + '\n' +  //
                start + R"(true,"distance":10,"paths":null})" + '\n' +                   //
                start + R"(false,"distance":null,"paths":null})" + '\n');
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

TEST_F(Answers, RefusesToDrawOverItsInputBeforeAnyWork) {
  write_file("in.svg", kPairs);  // Three pairs, which reading would refuse in other words.
  for (const char* command :
       {"query --moves 4 --svg in.svg in.svg", "query --moves 4 --svg in.svg <in.svg",
        "query --db missing --svg in.svg in.svg", "solve --svg ./in.svg pairs in.svg"}) {
    expect_refusal(std::string("solitaire-db ") + command, 2, "would overwrite an input");
  }
  EXPECT_EQ(read_file(path("in.svg")), kPairs);
  expect_refusal("cp db db.svg; solitaire-db solve --svg db.svg pairs", 2, "a database");
}

TEST_F(Answers, ListsAndCountsWhatIsNear) {
  EXPECT_EQ(output_of("solitaire-db reach 1 2 1 1 --moves 1 | sort"),
            "1 1 1 2\n1 1 1 3\n1 1 2 2\n1 2 1 3\n1 2 2 1\n");
  EXPECT_EQ(output_of("solitaire-db reach '[(1,1), (1,2)]' --count --moves 1"), "0 1\n1 4\n");
  expect_refusal("solitaire-db reach 1 1 1", 2,
                 "3 numbers where a position of 2 pieces on 3x4 has 4");
  expect_refusal("solitaire-db reach 1 1 4 1", 2, "row 4 is off the board");
}

TEST_F(Answers, ReachesPastTheRadius) {
  for (const int moves : {2, 3, 9, 1000}) {
    std::string listing;
    std::vector<int> counts(moves == 1000 ? 0 : static_cast<std::size_t>(moves) + 1);
    for (const auto& [position, distance] : Oracle({3, 4, 2}).distances({{1, 1}, {1, 2}}, moves)) {
      for (const Square square : position.squares()) {
        listing += format_text("{} {} ", square.row, square.column);
      }
      listing.back() = '\n';
      counts.resize(std::max(counts.size(), static_cast<std::size_t>(distance) + 1));
      ++counts[static_cast<std::size_t>(distance)];
    }
    std::string histogram;
    for (int distance = 0; const int count : counts) {
      histogram += format_text("{} {}\n", distance++, count);
    }
    const std::string command =
        "solitaire-db reach 1 1 1 2 --moves " + (moves == 1000 ? "any" : std::to_string(moves));
    EXPECT_EQ(output_of(command), listing);
    EXPECT_EQ(output_of(command + " --count"), histogram);
  }
  expect_refusal("solitaire-db query --moves 5 pairs", 2,
                 "solitaire-db solve --board 3x4 --pieces 2 --moves 5");
}

TEST_F(Answers, KeepsTheOrderOnManyThreadsUpToAFault) {
  EXPECT_EQ(output_of(R"(
    solitaire-db generate --moves 4 --count 60000 --uniform --answers expected >many
    solitaire-db query --moves 4 --threads 5 many | cmp - expected
    cat many | SOLITAIRE_PORTABLE=1 solitaire-db query --moves 4 --threads 3 --cache 0 | cmp - expected
    solitaire-db solve --board 3x4 --pieces 2 --moves 4 --threads 5 many | cmp - expected
    for command in query 'solve --board 3x4 --pieces 2'; do
      echo oops | cat many - many | solitaire-db $command --moves 4 --threads 5 2>message | cmp - expected
      cut -d: -f2,3 message
      solitaire-db $command --moves 4 many missing 2>message | cmp - expected
      grep -c missing message
    done)"),
            " standard input:120001\n1\n standard input:120001\n1\n");
}

TEST_F(Answers, AnswersPairsBeforeTheNextAreWritten) {
  for (const std::string command : {"query", "solve --board 3x4 --pieces 2"}) {
    EXPECT_EQ(output_of("coproc solitaire-db " + command + R"( --moves 4 --threads 2
      hear() { read -r -t 60 answer <&"${COPROC[0]}"; echo "$answer"; }
      ask() { printf "$1" >&"${COPROC[1]}"; hear; }
      ask '1 1 1 2\n1 2 2 3\n'; ask '1 1 2 1 2 4 3 4\r'; ask '\n1 1 1 2 1 1 1 2\r\n'
      printf '1 1 2 1 2 4 3 4\n%.0s' {1..3000} >burst; cat burst >&"${COPROC[1]}"
      for _ in {1..3000}; do hear; done >heard; grep -c NO heard)"),
              "YES\nNO\nYES\n3000\n");
  }
}

}  // namespace
}  // namespace solitaire::test
