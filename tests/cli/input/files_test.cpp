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

}  // namespace
}  // namespace solitaire::test
