// How `stress` treats programs that misbehave.
#include <algorithm>
#include <csignal>

#include "stress/process.hpp"
#include "tests/support/sandbox.hpp"

namespace solitaire::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;

class Stress : public Sandbox {
 protected:
  Stress() { build_database({8, 8, 2}, 4); }

  // Of a solver that is a shell script.
  [[nodiscard]] std::string failure_of(const std::string& solver,
                                       const std::string& options = "") const {
    write_file("solver", solver);
    const Outcome outcome = shell("solitaire-db stress --seed 5 " + options + " -- bash solver");
    EXPECT_EQ(outcome.status, 1) << solver << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("\nFound "));
    EXPECT_LE(std::ranges::count(outcome.out, '\n'), 100);
    return outcome.out;
  }

  [[nodiscard]] std::string success_of(const std::string& solver,
                                       const std::string& options = "--pairs 8") const {
    write_file("solver", solver);
    std::string report = output_of("solitaire-db stress " + options + " -- bash solver");
    EXPECT_THAT(report, StartsWith("OK"));
    return report;
  }
};

TEST_F(Stress, PassesARightSolverInEveryFraming) {
  for (const std::string judge : {"hdu", "poj", "spoj"}) {
    EXPECT_THAT(
        output_of("solitaire-db stress --pairs 30 --judge " + judge + " -- solitaire-db query"),
        StartsWith("OK: 30 pairs right"));
  }
  EXPECT_THAT(
      output_of(R"(solitaire-db stress --pairs 9 -- sh -c 'solitaire-db query | sed "s/$/ \r/"')"),
      StartsWith("OK"));
}

TEST_F(Stress, FindsTheFramingAndNamesTheOneThatFits) {
  const std::string by_count = R"(
    read -r count && [[ $count != *' '* ]] && head -$((2 * count)) | solitaire-db query)";
  EXPECT_THAT(success_of("solitaire-db query"), HasSubstr("Framing: --judge hdu, the default"));
  EXPECT_THAT(success_of(by_count), HasSubstr("Framing: --judge spoj, found by trial"));
  EXPECT_THAT(failure_of("head -2 | solitaire-db query"),
              AllOf(StartsWith("MISSING LINES"), HasSubstr("--judge poj fits")));
  EXPECT_THAT(failure_of(by_count, "--judge hdu"), HasSubstr("--judge spoj fits"));
  EXPECT_THAT(failure_of("head -2 | solitaire-db query", "--judge hdu"),
              HasSubstr("--judge poj fits"));
  EXPECT_THAT(failure_of("solitaire-db query --moves 7", "--judge spoj"),
              Not(ContainsRegex("--judge [a-z]+ fits")));
}

TEST_F(Stress, SaysWhenTheInputWasNeverRead) {
  const auto never_read = HasSubstr("never read its standard input");
  write_file("in.txt", "1 1 1 2\n8 8 8 7\n");
  EXPECT_THAT(failure_of("solitaire-db query in.txt"), AllOf(never_read, HasSubstr("freopen")));
  EXPECT_THAT(failure_of("exit 0"), never_read);
  EXPECT_THAT(failure_of("read -r line"), Not(never_read));
  EXPECT_THAT(failure_of("cat /dev/stdin"), Not(never_read));
}

TEST_F(Stress, GivesALargeStack) {
  write_file("solver", "(($(ulimit -s) >= 65536)) && solitaire-db query");
  EXPECT_THAT(output_of("ulimit -Ss 8192; solitaire-db stress --pairs 1 -- bash solver"),
              StartsWith("OK"));
}

TEST_F(Stress, MeasuresTheSolversOwnMemory) {
  const std::string hungry = "dd if=/dev/zero of=/dev/null bs=68M count=1; solitaire-db query";
  EXPECT_THAT(success_of(hungry, "--pairs 1 --memory 200"),
              ContainsRegex("Slowest run: .* for . pairs?; peak memory: (6[89]|7.)\\.. MB"));
  EXPECT_THAT(failure_of(hungry, "--memory 64"),
              ContainsRegex("^MEMORY LIMIT: used (6[89]|7.)\\.. MB, and --memory allows 64.0 MB"));
}

ProcessResult run_script(const std::string& script, std::uint64_t memory_bytes = UINT64_MAX,
                         const std::string& input = "") {
  return run_process({"sh", "-c", script}, input, {Seconds(100), memory_bytes}, 100,
                     PROGRAM_FOLDER "/solitaire-db");
}

TEST(Process, KeepsOurOwnMemoryOutOfTheFigure) {
  const std::uint64_t before = run_script("true").peak_bytes;
  const std::string large(std::size_t{64} << 20, ' ');
  EXPECT_LT(run_script("true", UINT64_MAX, large).peak_bytes, before + large.size() / 8);
}

TEST(Process, AddsUpTheMemoryOfAllDescendants) {
  // Each dd holds 40 MB for as long as nothing reads its output.
  const std::string holder = "(dd if=/dev/zero bs=40M | sleep 999) & ";
  const ProcessResult run = run_script(holder + holder + "wait", 64 << 20);
  EXPECT_EQ(run.end, Ending::End::kOutOfMemory);
  EXPECT_GT(run.peak_bytes, 64 << 20);
}

TEST_F(Stress, ShowsTheTruthAboutAWrongAnswer) {
  EXPECT_THAT(failure_of("solitaire-db query --moves 7"),
              ContainsRegex("^WRONG ANSWER\nCause: the solver's limit is 7, not 8.\n"
                            "This predicts all [0-9]+ answers[^\n]*\n\n"
                            "Input:\n[1-8 ]{7}\n[1-8 ]{7}\n\n"
                            "Expected: YES\nGiven:    NO\nDistance: 8 .the limit is 8.\n\n"
                            ".*\n +7 +[0-9]+ +0%\n +8 +[0-9]+ +100%\n.*\nstart +1\\. .*--seed 5"));
}

TEST_F(Stress, PrintsNoCauseThatFailsItsTest) {
  EXPECT_THAT(failure_of("solitaire-db query | sed s/NO/YES/"),
              AllOf(HasSubstr("A shortest path:"), Not(HasSubstr("Cause"))));
}

TEST_F(Stress, NoticesAnswersThatDifferBetweenRuns) {
  // Only its fifth run is wrong.
  EXPECT_THAT(failure_of("echo >>runs; solitaire-db query | if (($(wc -l <runs) == 5)); "
                         "then sed '1s/.*/NO/; 2,$s/.*/YES/'; else cat; fi"),
              AllOf(HasSubstr("\nCause: the solver's answers differ between runs.\nIn 4 of 4"),
                    HasSubstr("That pair:\n")));
}

TEST_F(Stress, MarksTheShortCutOfALooserRule) {
  // The solver moves its one piece as a king in chess.
  build_database({8, 8, 1}, 2);
  const std::string king = R"(
    while read -r a b && read -r c d; do
      rows=$((a > c ? a - c : c - a)) columns=$((b > d ? b - d : d - b))
      moves=$((rows > columns ? rows : columns))
      ((moves <= 4)) && echo YES $moves || echo NO
    done)";
  EXPECT_THAT(
      failure_of(king, "--moves 4 --distance"),
      ContainsRegex(
          "Cause: the solver allows a diagonal move.*Expected: YES 2\nGiven:    YES 1\n.*marked X"
          ".*\nstart +1\\. [1-8,-]{7} X\n"));
}

TEST_F(Stress, ChecksOtherLimits) {
  for (const std::string moves : {"0", "1", "5"}) {
    EXPECT_THAT(success_of("solitaire-db query --moves " + moves, "--pairs 50 --moves " + moves),
                HasSubstr("50 pairs"));
  }
  EXPECT_THAT(failure_of("solitaire-db query --moves 1", "--moves 0"),
              HasSubstr("Distance: 1 (the limit is 0)"));
  expect_refusal("solitaire-db stress --moves 9 -- true", 2, "--radius 5");
}

TEST_F(Stress, ChecksDistances) {
  EXPECT_THAT(success_of("solitaire-db query --distance", "--pairs 99 --distance"),
              HasSubstr("99 pairs"));
  EXPECT_THAT(failure_of("solitaire-db query --distance | sed s/3/4/", "--distance"),
              HasSubstr("Expected: YES 3\nGiven:    YES 4\n"));
  EXPECT_THAT(failure_of("solitaire-db query", "--distance"), HasSubstr("nor like 'YES 2'"));
  EXPECT_THAT(failure_of("solitaire-db query --distance"), HasSubstr("give --distance"));
}

TEST_F(Stress, TakesAnyShortestPathAndNoOther) {
  write_file("pair", "1 1 1 2\n2 1 2 2\n");
  for (const std::string path : {"1,1-2,1 1,2-2,2", "1,2-2,2  1,1-2,1"}) {
    EXPECT_THAT(success_of("echo 'YES 2 " + path + "'", "--judge poj --path pair"),
                HasSubstr("1 pair right"));
  }
  const auto report = [&](const std::string& line) {
    return failure_of("solitaire-db query --path | sed 's/^YES 2 .*/" + line + "/'", "--path pair");
  };
  EXPECT_THAT(report("YES 2 1,1-2,2 1,2-2,1"),
              ContainsRegex("move 1, 1,1-2,2, is illegal"
                            ".*1,1-2,2 X\n.*\n. . . . . . . .   . X "));
  EXPECT_THAT(report("YES 2 1,1-2,1 1,2-0,2"), HasSubstr("move 2, 1,2-0,2, is illegal"));
  EXPECT_THAT(report("YES 2 1,1-2,1 1,2-1,3"), HasSubstr("ends at 1 3 2 1, not at the target"));
  EXPECT_THAT(report("YES 2 1,1-2,1"), HasSubstr("the path's length is 1, not 2"));
  EXPECT_THAT(report("YES 3 1,2-2,2 1,1-1,2 1,2-3,2"), HasSubstr("Expected: YES 2 and"));
  EXPECT_THAT(report("YES 2 a1-a2 b1-b2"), StartsWith("MALFORMED"));
}

TEST_F(Stress, KeepsALongInputOutOfTheReportAndReplaysIt) {
  write_file("stress-failure-1.in", "mine");
  EXPECT_THAT(failure_of("solitaire-db query | sed 14d"),
              AllOf(HasSubstr("14 pairs, is in stress-failure-2.in"), Not(HasSubstr("Input:"))));
  EXPECT_EQ(read_file(path("stress-failure-1.in")), "mine");
  EXPECT_THAT(failure_of("solitaire-db query | sed 14d", "stress-failure-2.in"),
              HasSubstr("Found in stress-failure-2.in"));
  EXPECT_THAT(success_of("solitaire-db query", "stress-failure-2.in stress-failure-3.in"),
              HasSubstr("28 pairs right"));
}

TEST_F(Stress, ListsAPathThatIsTooLongToDraw) {
  write_file("far", "1 1 1 2\n8 7 8 8\n");
  write_file("solver", "seq 99 >&2; solitaire-db query | sed s/NO/YES/");
  const std::string report = shell("COLUMNS=20 solitaire-db stress far -- bash solver").out;
  EXPECT_THAT(report, ContainsRegex("A shortest path:\n([1-8,-]{7} ){15}"));
  EXPECT_LE(std::ranges::count(report, '\n'), 100);
}

TEST_F(Stress, ReplaysPiecesInTheFilesOrderAndTheSolversFraming) {
  write_file("pairs.csv", "# 2 pairs\n(5,5), (1,2), (5,4), (1,2)\n3.0,3.0,2.0,1.0,2,1,3,3\n");
  EXPECT_THAT(success_of("tee seen | solitaire-db query", "--judge spoj pairs.csv"),
              HasSubstr("2 pairs right"));
  EXPECT_EQ(read_file(path("seen")), "2\n5 5 1 2\n5 4 1 2\n3 3 2 1\n2 1 3 3\n");
  expect_refusal("solitaire-db stress nothing -- true", 2, "cannot open nothing");
  expect_refusal(": >empty; solitaire-db stress empty -- true", 2, "no pair");
  expect_refusal("solitaire-db stress <(cat pairs.csv) -- true", 2, "regular file");
  expect_refusal("echo 1 1 1 2 1 1 1 9 >bad; solitaire-db stress bad -- true", 2, "bad:1: ");
}

TEST_F(Stress, SavesOnlyAFailureAndNeverOverAnInput) {
  write_file("kept.in", "old");
  EXPECT_THAT(success_of("solitaire-db query", "--pairs 1 --save kept.in"),
              Not(HasSubstr("kept.in")));
  EXPECT_EQ(read_file(path("kept.in")), "old");
  write_file("Main.java", "class Main {}");
  expect_refusal("solitaire-db stress --save Main.java -- true", 2, "would overwrite");
  const std::string report = failure_of("solitaire-db query --moves 7", "--save kept.in");
  EXPECT_THAT(report, HasSubstr("Input:\n" + read_file(path("kept.in")) + '\n'));
  for (const char* rest : {"db -- true", "kept.in kept.in -- true", "solver -- bash ./solver",
                           "solver -- sh -c 'bash solver | cat'", "solver -- solver"}) {
    expect_refusal(std::string("PATH=$PATH:$PWD solitaire-db stress --save ") + rest, 2,
                   "name another file");
  }
}

TEST_F(Stress, NamesEachOtherKindOfFailure) {
  EXPECT_THAT(failure_of("ulimit -c 0; kill -SEGV $$"), StartsWith("CRASH: killed by signal 11"));
  EXPECT_THAT(failure_of("solitaire-db query; printf 'oops\\033' >&2; exit 7"),
              ContainsRegex("^CRASH: exit status 7.*oops\\\\x1B"));
  EXPECT_THAT(failure_of("seq 500000 >&2; exit 1"), ContainsRegex("error:\n1\n.*\n500000\n"));
  EXPECT_THAT(failure_of("seq -s , 500000 >&2; exit 1"), ContainsRegex("\n1,2,.*,500000\n"));
  EXPECT_THAT(failure_of("echo yes"), StartsWith("MALFORMED OUTPUT: 'yes'"));
  EXPECT_THAT(failure_of("true"), StartsWith("MISSING LINES: 0 answers for 1 pair"));
  EXPECT_THAT(failure_of("solitaire-db query | sed 7d"),
              StartsWith("MISSING LINES: 6 answers for 7 pairs"));
  EXPECT_THAT(failure_of("solitaire-db query; echo NO"),
              StartsWith("EXTRA LINES: 2 answers for 1 pair"));
  EXPECT_THAT(failure_of("yes YES"), StartsWith("OUTPUT FLOOD"));
  for (const char* endless : {"sleep 999", "yes >&2", "exec >&- 2>&-; sleep 999"}) {
    EXPECT_THAT(failure_of(endless, "--timeout 0.05"), StartsWith("TIME-OUT"));
  }
}

TEST_F(Stress, RefusesACommandThatCannotStart) {
  expect_refusal("solitaire-db stress -- ./nothing", 2, "cannot start ./nothing");
  expect_refusal("solitaire-db stress -- ./db", 2, "cannot start ./db");
  expect_refusal("chmod +x db; solitaire-db stress -- db", 2, "write ./db");
  expect_refusal("solitaire-db stress", 2, "COMMAND");
}

TEST_F(Stress, NamesAnInterpreterLineThatCannotWork) {
  const std::string run = "chmod +x script; solitaire-db stress --pairs 1 -- ./script";
  for (const std::string line : {"#!/bin/sh", "#!/usr/bin/env sh"}) {
    write_file("script", line + "\r\nsolitaire-db query\r\n");
    expect_refusal(run, 2, "its first line, '" + line + "', has a Windows line end");
  }
  for (const std::string line : {"#!/no/python", "#! /usr/bin/env no-python", "#!sh"}) {
    write_file("script", line + '\n');
    expect_refusal(run, 2, "its first line, '" + line + "', names an interpreter");
  }
  for (const std::string line : {"#! /bin/sh -e", "#!/usr/bin/env sh", "#!/usr/bin/env -S sh -e"}) {
    write_file("script", line + "\nsolitaire-db query\n");
    EXPECT_THAT(output_of(run), StartsWith("OK"));
  }
}

TEST_F(Stress, PassesArgumentsUntouched) {
  EXPECT_THAT(
      shell(R"(solitaire-db stress -- printf '<%s>' '[a,b]' '{}' '' '$HOME' --seed -- query)").out,
      HasSubstr("<[a,b]><{}><><$HOME><--seed><--><query>"));
}

TEST_F(Stress, EndsChildrenThatAreLeftBehind) {
  write_file("solver", "setsid sleep 999 & echo $! >child; solitaire-db query");
  EXPECT_THAT(
      output_of("solitaire-db stress --pairs 1 -- sh solver && test ! -d /proc/$(cat child)"),
      StartsWith("OK"));
}

TEST_F(Stress, TakesTheSolverAndItsDescendantsWithIt) {
  write_file("solver", "setsid sh -c 'echo $$ >child; exec sleep 999' & sleep 999");
  for (const int signal : {SIGINT, SIGQUIT, SIGTERM, SIGKILL}) {
    // The signal goes to the whole process group, as Ctrl-C does. The script must see the child end
    // by itself, because the sandbox would end it afterwards.
    EXPECT_EQ(shell("signal=" + std::to_string(signal) + R"(
      ulimit -c 0; rm -f child
      env --default-signal setsid solitaire-db stress --timeout 999 -- sh solver &
      until [[ -s child ]]; do sleep 0.01; done
      kill -$signal -- -$!
      while [[ -d /proc/$(cat child) ]]; do sleep 0.01; done
      wait $!)")
                  .status,
              128 + signal);
  }
}

}  // namespace
}  // namespace solitaire::test
