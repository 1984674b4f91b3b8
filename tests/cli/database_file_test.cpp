#include "tests/support/small_database.hpp"

namespace solitaire::test {
namespace {

using DatabaseOption = SmallDatabase;

TEST_F(DatabaseOption, DescribesTheDatabase) {
  EXPECT_THAT(output_of("solitaire-db info"), HasSubstr("game            2 pieces on 3x4\n"));
  EXPECT_THAT(
      output_of(R"(cp db $'a"\n\xff'; solitaire-db info --json --db a\"*)"),
      HasSubstr(
          "/a\\\"\\n\xEF\xBF\xBD"
          R"(","format_version":2,"rows":3,"columns":4,"pieces":2,"radius":2,"positions":66,)"));
}

TEST_F(DatabaseOption, AsksForEightMovesWhateverTheRadius) {
  for (const std::string command : {"query pairs", "generate --count 1", "stress -- true"}) {
    expect_refusal("solitaire-db " + command, 2, "up to --moves 4");
    expect_refusal("solitaire-db " + command, 2, "--radius 4");
  }
  build_database({8, 8, 1}, 7);
  EXPECT_EQ(output_of("solitaire-db query", "1 1 5 5\n1 1 5 6\n"), "YES\nNO\n");
}

}  // namespace
}  // namespace solitaire::test
