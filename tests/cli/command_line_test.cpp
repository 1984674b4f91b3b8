#include <csignal>
#include <regex>

#include "tests/support/sandbox.hpp"

namespace solitaire::test {
namespace {

// Three pairs of two pieces on 3x4: a jump and a step, no move, and too far for a radius of 2.
constexpr const char* kPairs = "1 1 1 2  1 2 2 3\n2 2 3 3  3 3 2 2\n1 1 2 1  2 4 3 4\n";

class CommandLine : public Sandbox {
 protected:
  CommandLine() {
    build_database({3, 4, 2}, 2);
    write_file("pairs", kPairs);
  }

  // `query` and `solve` must agree.
  [[nodiscard]] std::string answers(const std::string& options) const {
    std::string stored = output_of("solitaire-db query " + options, kPairs);
    EXPECT_EQ(output_of("solitaire-db solve --board 3x4 --pieces 2 --moves 4 " + options, kPairs),
              stored);
    return stored;
  }
};

TEST_F(CommandLine, WritesEachFormOfAnswer) {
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

TEST_F(CommandLine, DrawsBoardsToTheWidth) {
  EXPECT_EQ(output_of("head -1 pairs | COLUMNS=30 solitaire-db query --boards"),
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

TEST_F(CommandLine, ColoursOnlyATerminalThatAllowsIt) {
  const std::string on_terminal = " script -qec 'solitaire-db query --boards pairs' /dev/null";
  EXPECT_THAT(output_of("TERM=xterm" + on_terminal), HasSubstr("\x1B[1;33m@"));
  EXPECT_THAT(output_of("TERM=xterm NO_COLOR=1" + on_terminal), Not(HasSubstr("\x1B")));
}

TEST_F(CommandLine, DrawsOnePairAsSvg) {
  EXPECT_EQ(output_of("head -1 pairs | solitaire-db query --svg a.svg"), "YES 2 1,1-1,3 1,3-2,3\n");
  EXPECT_THAT(
      read_file(path("a.svg")),
      testing::ContainsRegex("^<svg .*1. jump 1,1-1,3.*2. step 1,3-2,3.*target: 2 moves.*</svg>"));
  EXPECT_EQ(output_of("tail -1 pairs | solitaire-db query --svg a.svg"), "NO\n");
  EXPECT_THAT(read_file(path("a.svg")), HasSubstr("too far"));
  expect_refusal("solitaire-db query --svg b.svg pairs", 2, "exactly one pair");
  expect_refusal("head -1 pairs | solitaire-db query --svg pairs", 2, "would overwrite");
  expect_refusal("head -1 pairs | solitaire-db query --svg no/where.svg", 3, "cannot write");
  EXPECT_THAT(file_names(), ElementsAre("a.svg", "db", "pairs"));
  EXPECT_EQ(read_file(path("pairs")), kPairs);
}

TEST_F(CommandLine, ListsAndCountsWhatIsNear) {
  EXPECT_EQ(output_of("solitaire-db reach 1 2 1 1 --moves 1 | sort"),
            "1 1 1 2\n1 1 1 3\n1 1 2 2\n1 2 1 3\n1 2 2 1\n");
  EXPECT_EQ(output_of("solitaire-db reach '[(1,1), (1,2)]' --count --moves 1"), "0 1\n1 4\n");
  expect_refusal("solitaire-db reach 1 1 1", 2,
                 "3 numbers where a position of 2 pieces on 3x4 has 4");
  expect_refusal("solitaire-db reach 1 1 4 1", 2, "row 4 is off the board");
  expect_refusal("solitaire-db reach 1 1 1 2 --moves 3", 2, "--radius 3");
}

TEST_F(CommandLine, DescribesTheDatabase) {
  EXPECT_THAT(output_of("solitaire-db info"), HasSubstr("game            2 pieces on 3x4\n"));
  EXPECT_THAT(
      output_of(R"(cp db $'a"\n\xff'; solitaire-db info --json --db a\"*)"),
      HasSubstr(
          "/a\\\"\\n\xEF\xBF\xBD"
          R"(","format_version":1,"rows":3,"columns":4,"pieces":2,"radius":2,"positions":66,)"));
}

TEST_F(CommandLine, ReadsFilesInTurnAndStopsAtTheFirstFault) {
  write_file("[a,b]", "1\n1 1 1 2 1 1 1 2");
  write_file("info", "1 1 1 2 1 1 1 2\n1 1 1 2 1 1 1 9\n");
  const Outcome outcome = shell("solitaire-db query '[a,b]' - info pairs", kPairs);
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(outcome.out, "YES\nYES\nYES\nNO\nYES\n");
  EXPECT_THAT(outcome.err, StartsWith("solitaire-db: info:2: column 9 is off the board"));
  EXPECT_EQ(output_of("solitaire-db query"), "");
  expect_refusal("solitaire-db query nothing", 2, "cannot open nothing");
  expect_refusal("solitaire-db query .", 2, "is a folder");
}

TEST_F(CommandLine, KeepsTheOrderOnManyThreadsUpToAFault) {
  EXPECT_EQ(output_of(R"(
    solitaire-db generate --count 60000 --uniform --answers expected >many
    solitaire-db query --threads 5 many | cmp - expected
    cat many | SOLITAIRE_PORTABLE=1 solitaire-db query --threads 3 --cache 0 | cmp - expected
    solitaire-db solve --board 3x4 --pieces 2 --moves 4 --threads 5 many | cmp - expected
    echo oops | cat many - many | solitaire-db query --threads 5 2>message | cmp - expected
    cut -d: -f2,3 message)"),
            " standard input:120001\n");
}

TEST_F(CommandLine, AnswersAPairBeforeTheNextIsWritten) {
  EXPECT_EQ(output_of(R"(
    coproc solitaire-db query --threads 2
    ask() { printf "$1" >&"${COPROC[1]}"; read -r -t 60 answer <&"${COPROC[0]}"; echo "$answer"; }
    ask '1 1 1 2\n1 2 2 3\n'; ask '1 1 2 1 2 4 3 4\r'; ask '\n1 1 1 2 1 1 1 2\r\n')"),
            "YES\nNO\nYES\n");
}

TEST_F(CommandLine, EndsQuietlyAtAClosedPipeAndLoudlyAtAFullDisk) {
  for (const char* set_up : {"", "trap '' PIPE;"}) {
    EXPECT_EQ(output_of(std::string(set_up) + R"(
      yes 1 1 1 2 2>/dev/null | solitaire-db query | head -1; echo "${PIPESTATUS[1]}")"),
              "YES\n" + std::to_string(128 + SIGPIPE) + '\n');
  }
  for (const char* command : {"query pairs", "info", "generate --count 1", "--help"}) {
    expect_refusal(std::string("solitaire-db ") + command + " >/dev/full", 3, "cannot write");
  }
}

TEST_F(CommandLine, NeverTakesAFileForAClosedStream) {
  expect_refusal("solitaire-db query <&-", 3, "cannot read standard input");
  expect_refusal("solitaire-db query --svg a.svg <<<'1 1 1 2 1 1 1 2' >&-", 3, "cannot write");
}

TEST_F(CommandLine, ReadsNumbersAsPeopleMeanThem) {
  EXPECT_EQ(output_of("solitaire-db generate --count 010 --seed 08 | wc -l"), "20\n");
  for (const char* value : {"-1", "0", "''", "1e3", "0x10", "2.5", "nan", "99999999999999999999"}) {
    expect_refusal(std::string("solitaire-db query --threads ") + value, 2, "--threads");
    expect_refusal(std::string("solitaire-db generate --count ") + value, 2, "--count");
  }
  for (const char* value : {"-1", "0", "nan", "inf", "1e99", "''"}) {
    expect_refusal(std::string("solitaire-db stress --timeout ") + value + " -- true", 2,
                   "--timeout");
  }
  expect_refusal("solitaire-db query --db ''", 2, "empty");
  expect_refusal("solitaire-db solve --board 8", 2, "as in 6x8");
}

TEST_F(CommandLine, RefusesWrongUsage) {
  expect_refusal("solitaire-db", 2, "--help");
  expect_refusal("solitaire-db quarry", 2, "quarry");
  expect_refusal("solitaire-db query --path --distance", 2, "excludes");
  expect_refusal("solitaire-db query --moves any", 2, "solve");
  expect_refusal("solitaire-db query --moves 5", 2, "--radius 3");
  expect_refusal("solitaire-db query --moves 15", 2, "solve --board 3x4 --pieces 2 --moves 15");
}

TEST_F(CommandLine, HelpEndsWithAnExampleAndTheManualsHaveEveryOption) {
  const std::string commands = read_file(source_file("docs/commands.md"));
  const std::string man_page = std::regex_replace(
      read_file(source_file("packaging/solitaire-db.1")), std::regex(R"(\\-)"), "-");
  const std::regex option("\n +(--[a-z]+)");
  for (const std::string name :
       {"build", "query", "solve", "verify", "info", "reach", "generate", "stress"}) {
    const std::string help = output_of("solitaire-db " + name + " --help");
    EXPECT_THAT(help,
                testing::ContainsRegex("Example:\n[^\n]*solitaire-db " + name + "[^\n]*\n+$"));
    for (std::sregex_iterator each(help.begin(), help.end(), option), end; each != end; ++each) {
      EXPECT_THAT(commands, HasSubstr(each->str(1)));
      EXPECT_THAT(man_page, HasSubstr(each->str(1)));
    }
  }
}

TEST_F(CommandLine, CompletesInBash) {
  EXPECT_EQ(output_of(R"(
    source "$SOURCE/packaging/solitaire-db.bash"
    try() { COMP_WORDS=(solitaire-db "$@"); COMP_CWORD=$#; _solitaire_db solitaire-db; echo "${COMPREPLY[*]}"; }
    try s; try query --d; try generate --judge s)"),
            "solve stress\n--db --distance\nspoj\n");
}

}  // namespace
}  // namespace solitaire::test
