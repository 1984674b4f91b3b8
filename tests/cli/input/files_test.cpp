#include "cli/input/pair_reader.hpp"
#include "tests/cli/input/examples.hpp"
#include "tests/support/small_database.hpp"

namespace solitaire::test {
namespace {

using InputFiles = SmallDatabase;

TEST_F(InputFiles, ReadsFilesInTurnAndStopsAtTheFirstFault) {
  write_file("[a,b]", "1\n1 1 1 2 1 1 1 2");
  write_file("info", "1 1 1 2 1 1 1 2\n1 1 1 2 1 1 1 9\n");
  const Outcome outcome = shell("solitaire-db query --moves 4 '[a,b]' - info pairs", kPairs);
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(outcome.out, "YES\nYES\nYES\nNO\nYES\n");
  EXPECT_THAT(outcome.err, StartsWith("solitaire-db: info:2: column 9 is off the board"));
  EXPECT_EQ(output_of("solitaire-db query --moves 4"), "");
  expect_refusal("solitaire-db query --moves 4 nothing", 2, "cannot open nothing");
  expect_refusal("solitaire-db query --moves 4 .", 2, "is a folder");
}

TEST_F(InputFiles, GivesNoAnswersFromAFileWhoseFaultCouldLieAnywhere) {
  const std::string lines = repeated("1 1 1 2\n1 1 1 3\n", 40'000);
  const std::string line = repeated("1 1 1 2 1 1 1 3 ", 40'000);
  for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
           {lines.substr(8), ": an odd number of positions"},
           {repeated("1 1\n1 2\n1 1\n1 3\n", 9) + repeated("1 2\n1 1\n1 1\n", 3),
            ": the input ends after 2"},
           {"40001\n" + lines, ":1: 40,001 pairs announced, 40,000 found"},
           {"39999\n" + lines, ":1: 39,999 pairs announced, 40,000 found"},
           {"2\nid,r1,c1,r2,c2,r3,c3,r4,c4\n7,1,1,1,2,1,1,1,3\n", ":1: 2 pairs announced"},
           {line.substr(8), ":1: 319,996 numbers"},
           {line + "1\n", ":1: 320,001 numbers"}}) {
    write_file("lost", text);
    expect_refusal("solitaire-db query --moves 4 lost", 2, "lost" + words);
    expect_refusal("solitaire-db query --moves 4 < lost", 2, "standard input" + words);
    const Outcome piped = shell("cat lost | solitaire-db query --moves 4");
    EXPECT_EQ(piped.status, 2);
    EXPECT_THAT(piped.out, StartsWith("YES\n"));
    EXPECT_THAT(piped.err, HasSubstr("; the answers already given may be shifted"));
  }
}

TEST_F(InputFiles, GivesNoAnswerForAHeaderRowOfNumbers) {
  const std::string pieces = "1,1,2,2,1,1,2,2\n";
  const std::string sides = "1,1,1,1,2,2,2,2\n";
  for (const std::string& header :
       {pieces + sides + "r,c,r,c,r,c,r,c\n", pieces + sides + "1,2,1,2,1,2,1,2\n", sides + pieces,
        ",0,0,0,0,1,1,1,1\n" + pieces, "1 2\n1 2 1 2\n" + pieces, "col row\n1 2 1 2\n" + pieces,
        std::string("1,2,3,4\n")}) {
    write_file("pivot", header + "1,1,1,2,1,1,1,3\n");
    expect_refusal("solitaire-db query --moves 4 pivot", 2, "only numbers the pieces");
  }
}

TEST_F(InputFiles, KeepsTheAnswersBeforeAFaultWithAKnownLine) {
  for (const char* extra :
       {"0 0 0 0\n1 1 1 2\n", "1 1 1 1\n1 1 1 2\n", "1 1 1\n1 1 1 2\n", "end\n"}) {
    write_file("extra", repeated("1 1 1 2\n1 1 1 3\n", 100) + extra + repeated("1 1 1 2\n", 8));
    const Outcome outcome = shell("solitaire-db query --moves 4 extra");
    EXPECT_EQ(outcome.out, repeated("YES\n", 100));
    EXPECT_THAT(outcome.err, StartsWith("solitaire-db: extra:201: "));
  }
}

TEST_F(InputFiles, FindsALostLineBeforeALaterTypo) {
  const std::string lines = repeated("1 1 1 2\n1 1 1 3\n", 100);
  for (const char* typo : {"1 1 1 S\n", "1 1 1 9\n", "1 1 1\n", "1 1 1 1 2\n", "#N/A 1 1 2\n"}) {
    write_file("lost", lines.substr(8) + typo + lines.substr(8));
    expect_refusal("solitaire-db query --moves 4 lost", 2, "lost:200: ");
    expect_refusal("solitaire-db query --moves 4 lost", 2, "; also, an odd number of positions");
  }
  write_file("cut", lines + "1 1 1");
  EXPECT_EQ(shell("solitaire-db query --moves 4 cut").out, repeated("YES\n", 100));
}

TEST_F(InputFiles, ReadsRedirectedInputFromWhereItStands) {
  write_file("rest", "1 1 1 2\n1 1 1 2\n1 1 1 3\n");
  EXPECT_EQ(output_of("{ read -r; solitaire-db query --moves 4; } < rest"), "YES\n");
}

TEST_F(InputFiles, FillsBatchesFromARegularFile) {
  write_file("many", repeated(sample(), 50'000));
  cli::PairReader reader({}, {path("many")});
  EXPECT_EQ(reader.read(30'000).pairs.size(), 30'000);
  EXPECT_EQ(reader.read(30'000).pairs.size(), 20'000);
  EXPECT_TRUE(reader.read(30'000).pairs.empty());
}

TEST_F(InputFiles, BoundsTheMemoryOfABatchOfLongRows) {
  const std::string row = std::string(100'000, 'x') + ",1 1 1 2,1 1 1 3\n";
  write_file("long", "note,start,target\n" + repeated(row, 50));
  cli::PairReader reader({3, 4, 2}, {path("long")}, "", cli::Keep::kRows);
  std::size_t pairs = 0;
  for (cli::Batch batch; !(batch = reader.read(8192)).pairs.empty(); pairs += batch.pairs.size()) {
    EXPECT_LT(batch.rows.size(), 1'000'000);
  }
  EXPECT_EQ(pairs, 50);
}

TEST_F(InputFiles, TakesColumnsInEveryCommandThatReadsPairs) {
  write_file("odd", "ziel;note;anfang\n1 2 2 3;x;1 1 1 2\n");
  expect_refusal("solitaire-db query --moves 4 odd", 2, "--columns");
  for (const std::string command : {"query", "solve --board 3x4 --pieces 2"}) {
    EXPECT_EQ(output_of("solitaire-db " + command + " --moves 4 --path --columns anfang,1 odd"),
              "YES 2 1,1-1,3 1,3-2,3\n");
  }
  EXPECT_THAT(output_of("solitaire-db verify --columns 3,1 odd"), HasSubstr("agree on 1 pair"));
  EXPECT_EQ(cli::read_squares({3, 4, 2}, path("odd"), "3,1"),
            (std::vector<Square>{{1, 1}, {1, 2}, {1, 2}, {2, 3}}));
  for (const std::string list : {"0,1", "2-1", "1,", "1-", "1-9999999"}) {
    expect_refusal("solitaire-db query --moves 4 --columns " + list, 2, "is not a name, a number");
  }
  expect_refusal("solitaire-db query --moves 4 --columns 1-3", 2, "--columns lists 3 columns");
}

TEST_F(InputFiles, ReadsBackWhatCsvWrites) {
  const std::string expected =
      output_of("solitaire-db solve --path", read_file(source_file("data/sample.in")));
  EXPECT_EQ(output_of("for file in '" + source_file("tests/data/ordinary").string() + R"('/*; do
      solitaire-db solve --csv --path "$file" | solitaire-db solve --path
    done)"),
            repeated(expected, 34));
}

}  // namespace
}  // namespace solitaire::test
