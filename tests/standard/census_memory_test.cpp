// The sanitizers cannot run under a limit on memory, so this test is not among the small ones.
#include "tests/support/sandbox.hpp"

namespace solitaire::test {
namespace {

using CensusMemory = Sandbox;

TEST_F(CensusMemory, RefusesOnlyAGameThatDoesNotFit) {
  for (const std::string limit : {"ulimit -v 300000; ", "ulimit -d 300000; "}) {
    expect_refusal(limit + "solitaire-db census --pieces 5", 2, "923 MB of memory");
    EXPECT_EQ(output_of(limit + "solitaire-db census --board 1x2 --pieces 1"), "0 2\n1 2\n");
  }
}

}  // namespace
}  // namespace solitaire::test
