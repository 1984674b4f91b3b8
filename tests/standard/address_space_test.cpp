// Sanitizers reserve terabytes of address space, so this cannot be among the small tests.
#include "tests/support/sandbox.hpp"

namespace solitaire::test {
namespace {

using AddressSpace = Sandbox;

TEST_F(AddressSpace, ManyThreadsWorkUnderALimit) {
  EXPECT_EQ(output_of(R"(
    solitaire-db build --board 6x6 --db unlimited &>log
    ulimit -v 262144
    solitaire-db build --board 6x6 --db limited --threads 200 &>log || cat log
    cmp limited unlimited
    yes 1 1 1 2 1 3 1 4  2 1 2 2 2 3 2 4 | head -50000 >many
    solitaire-db solve --threads 200 many | grep -c YES)"),
            "50000\n");
}

}  // namespace
}  // namespace solitaire::test
