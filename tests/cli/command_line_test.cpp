#include <csignal>
#include <sstream>

#include "core/system/format_text.hpp"
#include "tests/support/small_database.hpp"

namespace solitaire::test {
namespace {

class CommandLine : public SmallDatabase {
 protected:
  // The first group of `pattern` in each line of the help that matches it. Expects at least one.
  [[nodiscard]] std::vector<std::string> from_help(const std::string& subcommand,
                                                   const std::string& pattern) const {
    std::istringstream lines(
        output_of("solitaire-db " + subcommand + " --help | sed -En 's/" + pattern + "/\\1/p'"));
    std::vector<std::string> found;
    for (std::string line; std::getline(lines, line);) found.push_back(line);
    EXPECT_FALSE(found.empty()) << subcommand << " --help has no " << pattern;
    return found;
  }

  [[nodiscard]] std::vector<std::string> subcommands() const {
    return from_help("", "^  ([a-z]+)  .*");
  }

  [[nodiscard]] std::vector<std::string> options_of(const std::string& subcommand) const {
    return from_help(subcommand, "^ +(--[a-z-]+).*");
  }
};

TEST_F(CommandLine, ColoursOnlyATerminalThatAllowsIt) {
  const std::string on_terminal =
      " script -qec 'solitaire-db query --moves 4 --boards pairs' /dev/null";
  EXPECT_THAT(output_of("TERM=xterm" + on_terminal), HasSubstr("\x1B[1;33m@"));
  EXPECT_THAT(output_of("TERM=xterm NO_COLOR=1" + on_terminal), Not(HasSubstr("\x1B")));
}

TEST_F(CommandLine, PrefersColumnsToTheTerminalsWidth) {
  const auto drawn = [&](const std::string& terminal_width, const std::string& columns) {
    return output_of("script -qec 'stty cols " + terminal_width + "; COLUMNS=" + columns +
                     " solitaire-db query --moves 4 --boards pairs' /dev/null");
  };
  EXPECT_NE(drawn("20", ""), drawn("200", ""));
  EXPECT_EQ(drawn("200", "20"), drawn("20", ""));
  for (const char* columns : {"0", "20x", "-1"}) EXPECT_EQ(drawn("200", columns), drawn("200", ""));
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
  for (const char* value : {"-1", "0", "nan", "inf", "0x10", "1e99", "''"}) {
    expect_refusal(std::string("solitaire-db stress --timeout ") + value + " -- true", 2,
                   "--timeout");
  }
  expect_refusal("solitaire-db solve --board 8", 2, "as in 6x8");
}

TEST_F(CommandLine, RefusesWrongUsage) {
  expect_refusal("solitaire-db", 2, "--help");
  expect_refusal("solitaire-db quarry", 2, "quarry");
  expect_refusal("solitaire-db query --path --best-moves", 2, "excludes");
  expect_refusal("solitaire-db stress --timeot 3 -- ./a", 2, "not expected: --timeot;");
  expect_refusal("solitaire-db query --dist", 2, "not expected: --dist;");
  expect_refusal("solitaire-db query --json=no", 2, "json");
  expect_refusal("solitaire-db query --moves 1 --moves 2", 2, "--moves");
  expect_refusal("solitaire-db info db", 2, "not expected: db");
  expect_refusal("solitaire-db generate", 2, "--count is required");
  expect_refusal("solitaire-db query --moves any", 2, "solve");
  expect_refusal("solitaire-db query --moves 5", 2, "--radius 3");
  expect_refusal("solitaire-db query --moves 15", 2, "solve --board 3x4 --pieces 2 --moves 15");
}

TEST_F(CommandLine, RefusesAnEmptyValueForEveryOption) {
  for (const std::string& subcommand : subcommands()) {
    const std::string command = "solitaire-db " + subcommand + ' ';
    for (const std::string& option : from_help(subcommand, "^ +(--[a-z-]+) [^ ].*")) {
      expect_refusal(command + option += "= --force", 2, option + ": the value is empty");
    }
  }
  expect_refusal("solitaire-db build --db '' --force", 2, "--db: the value is empty");
  expect_refusal("solitaire-db build --db --force", 2, "--db: the value is missing");
  expect_refusal("solitaire-db build --db", 2, "--db: the value is missing");
  EXPECT_THAT(file_names(), ElementsAre("db", "pairs"));
}

TEST_F(CommandLine, TakesOptionsAnywhereBeforeTwoHyphens) {
  write_file("--json", kPairs);
  write_file("[a,b]", kPairs);
  EXPECT_EQ(output_of("solitaire-db query '[a,b]' --moves=4 -- --json"),
            "YES\nYES\nNO\nYES\nYES\nNO\n");
}

TEST_F(CommandLine, TakesAnyWordForAFileName) {
  for (const std::string name : {"[a,b]", "[]", "{}", "++", "%%", "info", "a=b"}) {
    write_file(name, kPairs);
    const auto query = [&](const char* before) {
      return output_of(format_text("solitaire-db query --moves 4 {} '{}'", before, name));
    };
    EXPECT_EQ(query(""), "YES\nYES\nNO\n");
    EXPECT_EQ(query("--"), "YES\nYES\nNO\n");
    write_file(name, read_file(path("db")));
    EXPECT_EQ(query("pairs --db"), "YES\nYES\nNO\n");
  }
}

TEST_F(CommandLine, AllowsDistanceBesideEveryOutputThatIncludesIt) {
  for (const std::string option :
       {"--path", "--best-moves", "--count-paths", "--boards", "--svg a.svg"}) {
    const std::string command = "head -1 pairs | solitaire-db query --moves 4 " + option;
    EXPECT_EQ(output_of(command + " --distance"), output_of(command));
  }
}

TEST_F(CommandLine, ChoosesColumnsInEveryCommandThatReadsPairs) {
  write_file("table", "eins,zwei,drei\n1 1 1 3,note,1 1 1 2\n");
  write_file("out", "YES 1 1,2-1,3\n");
  const std::string game = " --board 3x4 --pieces 2";
  for (const auto& [command, expected] : std::vector<std::pair<std::string, std::string>>{
           {"query --moves 4 --path table", "YES 1 1,2-1,3"},
           {"solve --path table" + game, "YES 1 1,2-1,3"},
           {"verify table", "OK"},
           {"check --path <(cat table) out" + game, "OK"},
           {"stress --moves 4 table", "OK"}}) {
    const std::string rest =
        command.starts_with("stress") ? " -- solitaire-db query --moves 4" : "";
    const std::string start = "solitaire-db " + command;
    expect_refusal(start + rest, 2, "--columns");
    EXPECT_THAT(output_of(start + " --columns drei,1" += rest), StartsWith(expected));
  }
}

TEST_F(CommandLine, RefusesToVerifyNothing) {
  expect_refusal("solitaire-db verify - </dev/null", 2, "nothing to verify");
  expect_refusal("echo 0 >none; solitaire-db verify none --all", 2, "nothing to verify");
}

TEST_F(CommandLine, HelpEndsWithAnExample) {
  for (const std::string& subcommand : subcommands()) {
    EXPECT_THAT(output_of("solitaire-db " + subcommand + " --help"),
                testing::ContainsRegex("Example:\n[^\n]*solitaire-db " + subcommand + "[^\n]*\n$"));
  }
}

TEST_F(CommandLine, ManualHasEveryOption) {
  const std::string manual = output_of(R"(cat "$SOURCE"/docs/*.md)");
  for (const std::string& subcommand : subcommands()) {
    EXPECT_TRUE(manual.contains("solitaire-db " + subcommand)) << subcommand;
    for (const std::string& option : options_of(subcommand)) {
      EXPECT_TRUE(testing::Value(manual, testing::ContainsRegex(option + "[^a-z-]")))
          << subcommand << ' ' << option;
    }
  }
}

TEST_F(CommandLine, ManPageHasEveryOption) {
  const std::string page = output_of(R"sh(sed 's/\\-/-/g' "$(command -v solitaire-db).1")sh");
  for (const std::string& subcommand : subcommands()) {
    const std::size_t start = page.find(".SS " + subcommand + '\n');
    ASSERT_NE(start, std::string::npos) << subcommand;
    const std::string section = page.substr(start, page.find("\n.S", start) - start);
    for (const std::string& option : options_of(subcommand))
      EXPECT_THAT(section, HasSubstr(".TP\n\\fB" + option));
  }
}

TEST_F(CommandLine, CompletesInBash) {
  const std::string set_up = R"(
    source "$SOURCE/packaging/solitaire-db.bash"
    try() { COMP_WORDS=(solitaire-db "$@"); COMP_CWORD=$#; _solitaire_db solitaire-db; echo "${COMPREPLY[*]}"; }
  )";
  EXPECT_EQ(output_of(set_up + "try s; try generate --judge s; try stress -- ./a --"),
            "solve stress\nspoj\n\n");
  for (const std::string& subcommand : subcommands()) {
    std::string expected = "--help";
    for (const std::string& option : options_of(subcommand)) expected += ' ' + option;
    EXPECT_EQ(output_of(set_up + "try " += subcommand + " --"), expected + '\n');
  }
}

}  // namespace
}  // namespace solitaire::test
