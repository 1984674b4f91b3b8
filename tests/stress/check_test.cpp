// `check`, on files of answers that are right, wrong and malformed.
#include "tests/support/sandbox.hpp"

namespace solitaire::test {
namespace {

class Check : public Sandbox {
 protected:
  // The pairs are 2, 0 and 24 moves apart.
  Check() {
    write_file("in",
               "1 1 1 2 8 7 8 8\n2 1 2 2 8 7 8 8\n4 4 4 5 5 4 6 5\n6 5 5 4 4 5 4 4\n"
               "1 1 1 2 2 1 2 2\n7 7 7 8 8 7 8 8\n");
  }

  [[nodiscard]] std::string fault_of(const std::string& script) const {
    const Outcome outcome = shell(script);
    EXPECT_EQ(outcome.status, 1) << script;
    EXPECT_EQ(outcome.err, "") << script;
    return outcome.out;
  }

  [[nodiscard]] std::string fault_in(const std::string& output,
                                     const std::string& options = "") const {
    write_file("out", output);
    return fault_of("solitaire-db check in out " + options);
  }
};

TEST_F(Check, AcceptsRightAnswersWithNoDatabaseAndWritesNoFile) {
  write_file("out", "\n YES \r\n\n\tYES\nNO");
  for (const char* files :
       {"out", "out no-such-answers", "- <out", "/dev/stdin <out", "<(cat out)"}) {
    EXPECT_EQ(output_of(std::string("solitaire-db check in ") + files), "OK: 3 pairs right\n");
  }
  EXPECT_THAT(file_names(), ElementsAre("in", "out"));
}

TEST_F(Check, AcceptsAnyShortestPath) {
  for (const std::string path : {"1,1-2,1 1,2-2,2", "1,2-2,2  1,1-2,1"}) {
    EXPECT_THAT(output_of("solitaire-db check --path in -", "YES 2 " + path + "\nYES 0\nNO\n"),
                StartsWith("OK"));
  }
}

TEST_F(Check, TakesOtherLimitsAndGames) {
  EXPECT_THAT(output_of("solitaire-db check --moves 1 in -", "NO\nYES\nNO\n"), StartsWith("OK"));
  EXPECT_THAT(output_of("solitaire-db check --moves any --distance in -", "YES 2\nYES 0\nYES 24\n"),
              StartsWith("OK"));
  write_file("small", "1 1\n2 3\n");
  const std::string check = "solitaire-db check --board 2x3 --pieces 1 --path small -";
  EXPECT_THAT(output_of(check, "YES 3 1,1-1,2 1,2-2,2 2,2-2,3\n"), StartsWith("OK"));
  EXPECT_THAT(fault_of("echo YES 3 1,1-2,1 2,1-3,1 3,1-2,3 | " + check),
              HasSubstr("move 2, 2,1-3,1, is illegal"));
}

TEST_F(Check, NamesTheFirstBadPairItsLineAndTheDistance) {
  EXPECT_EQ(fault_in("YES\n\nYES\n\nYES\nrubbish\n"),
            "WRONG ANSWER: out:5: pair 3 (1 1 1 2 2 1 2 2 to 7 7 7 8 8 7 8 8): 'YES' is wrong; "
            "the distance is 24, so the answer is NO\n");
  EXPECT_THAT(fault_in("NO\nNO\nNO\n"), HasSubstr("out:1: pair 1 "));
  EXPECT_THAT(fault_in("YES 3\nYES 0\nNO\n", "--distance"), HasSubstr("the distance is 2"));
}

TEST_F(Check, SaysWhatIsWrongWithAPath) {
  const auto fault = [&](const std::string& line) {
    return fault_in(line + "\nYES 0\nNO\n", "--path");
  };
  EXPECT_THAT(fault("YES 2 1,1-2,2 1,2-2,1"), HasSubstr("move 1, 1,1-2,2, is illegal"));
  EXPECT_THAT(fault("YES 2 1,1-2,1 1,2-0,2"), HasSubstr("move 2, 1,2-0,2, is illegal"));
  EXPECT_THAT(fault("YES 2 1,1-2,1 1,2-1,3"), HasSubstr("ends at 1 3 2 1 8 7 8 8"));
  EXPECT_THAT(fault("YES 2"), HasSubstr("length is 0, not 2"));
  EXPECT_THAT(fault("YES 4 1,1-2,1 1,2-2,2 2,2-3,2 3,2-2,2"), HasSubstr("the distance is 2"));
  for (const char* line : {"YES", "YES 2x", "YES 99999999999", "YES 2 a1-a2 b1-b2", "NO 2"}) {
    EXPECT_THAT(fault(line), StartsWith("MALFORMED OUTPUT: out:1: pair 1 "));
  }
}

TEST_F(Check, CountsTheLines) {
  EXPECT_THAT(fault_in(""), StartsWith("MISSING LINES: out:1: pair 1 "));
  EXPECT_THAT(fault_in("YES\nYES\n"), StartsWith("MISSING LINES: out:3: pair 3 "));
  EXPECT_THAT(fault_in("YES\nYES\nNO\nNO\n"), StartsWith("EXTRA LINES: out:4: 'NO'"));
}

TEST_F(Check, StopsReadingEndlessOrBinaryOutput) {
  for (const char* output : {"/dev/zero", "<(yes '')", "<(yes YES | tr -d '\\n')",
                             "<(echo YES; echo YES; yes NO)", "$(command -v solitaire-db)"}) {
    const std::string fault = fault_of(std::string("solitaire-db check in ") + output);
    EXPECT_THAT(fault, testing::MatchesRegex("(MALFORMED OUTPUT|EXTRA LINES): [ -~]*\n"));
    EXPECT_LT(fault.size(), 1000);
  }
}

TEST_F(Check, RefusesBadInputAndUsage) {
  write_file("out", "rubbish\n");
  write_file("bad", "1 1 1 2 2 1 2 2\n7 7 7 8 8 7 8 9\n");
  expect_refusal("solitaire-db check bad out", 2, "bad:2: ");
  expect_refusal("solitaire-db check nothing out", 2, "nothing");
  expect_refusal("solitaire-db check in nothing", 2, "cannot read nothing: No such file");
  expect_refusal("solitaire-db check in .", 2, "cannot read .: Is a directory");
  expect_refusal("solitaire-db check in", 2, "OUTPUT");
  expect_refusal("cat in | solitaire-db check - -", 2, "both be standard input");
  expect_refusal("solitaire-db check in - <&-", 2, "cannot read -");
}

TEST_F(Check, ReadsStandardInputFromWhereItStands) {
  EXPECT_THAT(output_of("read -r title; solitaire-db check in -", "title\nYES\nYES\nNO\n"),
              StartsWith("OK"));
}

}  // namespace
}  // namespace solitaire::test
