#include <csignal>
#include <regex>

#include "tests/support/small_database.hpp"

namespace solitaire::test {
namespace {

using CommandLine = SmallDatabase;

TEST_F(CommandLine, ColoursOnlyATerminalThatAllowsIt) {
  const std::string on_terminal =
      " script -qec 'solitaire-db query --moves 4 --boards pairs' /dev/null";
  EXPECT_THAT(output_of("TERM=xterm" + on_terminal), HasSubstr("\x1B[1;33m@"));
  EXPECT_THAT(output_of("TERM=xterm NO_COLOR=1" + on_terminal), Not(HasSubstr("\x1B")));
}

TEST_F(CommandLine, EndsQuietlyAtAClosedPipeAndLoudlyAtAFullDisk) {
  for (const char* set_up : {"", "trap '' PIPE;"}) {
    EXPECT_EQ(output_of(std::string(set_up) + R"(
      yes 1 1 1 2 2>/dev/null | solitaire-db query --moves 4 | head -1; echo "${PIPESTATUS[1]}")"),
              "YES\n" + std::to_string(128 + SIGPIPE) + '\n');
  }
  for (const char* command :
       {"query --moves 4 pairs", "info", "generate --moves 4 --count 1", "--help"}) {
    expect_refusal(std::string("solitaire-db ") + command + " >/dev/full", 3, "cannot write");
  }
}

TEST_F(CommandLine, NeverTakesAFileForAClosedStream) {
  expect_refusal("solitaire-db query --moves 4 <&-", 3, "cannot read standard input");
  expect_refusal("solitaire-db query --moves 4 --svg a.svg <<<'1 1 1 2 1 1 1 2' >&-", 3,
                 "cannot write");
}

TEST_F(CommandLine, ReadsNumbersAsPeopleMeanThem) {
  EXPECT_EQ(output_of("solitaire-db generate --moves 4 --count 010 --seed 08 | wc -l"), "20\n");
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
