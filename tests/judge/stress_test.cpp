// How `stress` treats programs that misbehave.
#include <csignal>

#include "tests/support/sandbox.hpp"

namespace solitaire::test {
namespace {

class Stress : public Sandbox {
 protected:
  Stress() { build_database({8, 8, 2}, 4); }

  // Of a solver that is a shell script.
  [[nodiscard]] std::string failure_of(const std::string& solver,
                                       const std::string& options = "") const {
    write_file("solver", solver);
    const Outcome outcome = shell("solitaire-db stress --seed 5 " + options + " -- bash solver");
    EXPECT_EQ(outcome.status, 1) << solver << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("--seed 5"));
    return outcome.out;
  }

  void expect_ended(const std::string& file_with_process_number) const {
    EXPECT_EQ(output_of("while grep -qs '^State:.[RSD]' /proc/$(cat " + file_with_process_number +
                        ")/status; do sleep 0.01; done; echo gone"),
              "gone\n");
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

TEST_F(Stress, ShowsTheTruthAboutAWrongAnswer) {
  EXPECT_THAT(failure_of("solitaire-db query --moves 7"),
              testing::ContainsRegex(
                  "^WRONG ANSWER\n\nInput:\n[1-8 ]{7}\n[1-8 ]{7}\n\n"
                  "Expected: YES\nGiven:    NO\nDistance: 8 .the limit is 8.\n\nstart +1\\. "));
}

TEST_F(Stress, NamesEachOtherKindOfFailure) {
  EXPECT_THAT(failure_of("ulimit -c 0; kill -SEGV $$"), StartsWith("CRASH: killed by signal 11"));
  EXPECT_THAT(failure_of("solitaire-db query; printf 'oops\\033' >&2; exit 7"),
              testing::ContainsRegex("^CRASH: exit status 7.*oops\\\\x1B"));
  EXPECT_THAT(failure_of("seq 5000 >&2; exit 1"), testing::ContainsRegex("error:\n1\n.*\n5000\n"));
  EXPECT_THAT(failure_of("echo yes"), StartsWith("MALFORMED OUTPUT: 'yes'"));
  EXPECT_THAT(failure_of("true"), StartsWith("MISSING LINES: 0 answers for 1 pair"));
  EXPECT_THAT(failure_of("solitaire-db query | sed 7d"),
              StartsWith("MISSING LINES: 6 answers for 7 pairs"));
  EXPECT_THAT(failure_of("solitaire-db query; echo NO"),
              StartsWith("EXTRA LINES: 2 answers for 1 pair"));
  EXPECT_THAT(failure_of("yes YES"), StartsWith("OUTPUT FLOOD"));
  for (const char* endless : {"sleep 999", "yes >&2", "exec >&- 2>&-; sleep 999"}) {
    EXPECT_THAT(failure_of(endless, "--timeout 0.2"), StartsWith("TIME-OUT"));
  }
}

TEST_F(Stress, RefusesACommandThatCannotStart) {
  expect_refusal("solitaire-db stress -- ./nothing", 2, "cannot start ./nothing");
  expect_refusal("solitaire-db stress -- ./db", 2, "cannot start ./db");
  expect_refusal("chmod +x db; solitaire-db stress -- db", 2, "write ./db");
  expect_refusal("solitaire-db stress", 2, "COMMAND");
}

TEST_F(Stress, PassesArgumentsUntouched) {
  EXPECT_THAT(
      shell(R"(solitaire-db stress -- printf '<%s>' '[a,b]' '{}' '' '$HOME' --seed -- query)").out,
      HasSubstr("<[a,b]><{}><><$HOME><--seed><--><query>"));
}

TEST_F(Stress, EndsChildrenThatAreLeftBehind) {
  EXPECT_THAT(output_of("solitaire-db stress --pairs 1 -- sh -c 'sleep 999 & echo $! >child; "
                        "solitaire-db query'"),
              StartsWith("OK"));
  expect_ended("child");
}

TEST_F(Stress, TakesTheSolverWithItOnCtrlC) {
  EXPECT_EQ(shell(R"(
    env --default-signal=INT solitaire-db stress --timeout 999 -- sh -c 'echo $$ >child; sleep 999' &
    until [[ -s child ]]; do sleep 0.01; done
    kill -INT $!; wait $!)")
                .status,
            128 + SIGINT);
  expect_ended("child");
}

}  // namespace
}  // namespace solitaire::test
