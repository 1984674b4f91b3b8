#include "tests/support/small_database.hpp"

namespace solitaire::test {
namespace {

class Outputs : public SmallDatabase {
 protected:
  // Expects the command to refuse, with `file` as it was, under each name that the file can have.
  void expect_kept(const std::string& file, const std::string& command, const std::string& words) {
    const std::string before = read_file(path(file));
    for (const char* link : {"ln -f", "ln -fs"}) {
      expect_refusal(std::string(link) + ' ' + file + " out.svg; solitaire-db " += command, 2,
                     words);
      EXPECT_TRUE(read_file(path(file)) == before) << command;
    }
  }
};

TEST_F(Outputs, NeverGoToADatabase) {
  write_file("other", read_file(path("db")));
  for (const char* file : {"db", "other"}) {
    for (const char* command :
         {"generate --moves 4 --count 1 --answers out.svg",
          "generate --moves 4 --count 1 >>out.svg",
          "query --moves 4 --svg out.svg <<<'1 1 1 2 1 1 1 2'", "info 1<>out.svg"}) {
      expect_kept(file, command, "a database");
    }
  }
}

TEST_F(Outputs, NeverGoToAnInput) {
  write_file("pair", "1 1 1 2  1 2 2 3\n");
  for (const char* command :
       {"query --moves 4 --svg out.svg pair", "query --moves 4 --svg out.svg <pair",
        "query --moves 4 pairs pair >>out.svg", "query --moves 4 <pair >>out.svg",
        "solve --board 3x4 --pieces 2 - <pair >>out.svg", "verify pair >>out.svg"}) {
    expect_kept("pair", command, "an input");
  }
}

TEST_F(Outputs, NeverShareAFile) {
  expect_refusal("solitaire-db generate --moves 4 --count 1 --answers out >out", 2,
                 "the standard output");
}

TEST_F(Outputs, MayGoToAnyOtherFile) {
  EXPECT_EQ(output_of(R"(
    echo old >log
    solitaire-db query --moves 4 pairs >>log
    solitaire-db reach --moves 1 1 1 1 2 >1
    solitaire-db generate --moves 4 --count 1 --answers /dev/null >/dev/null
    cat log)"),
            "old\nYES\nYES\nNO\n");
}

}  // namespace
}  // namespace solitaire::test
