#include <csignal>

#include "tests/support/small_database.hpp"

namespace solitaire::test {
namespace {

namespace fs = std::filesystem;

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

const std::string kGenerate = "solitaire-db generate --moves 4 ";
const std::string kDraw = "head -1 pairs | solitaire-db query --moves 4 --svg ";

TEST_F(Outputs, ReplaceOnlyAFileOfTheirOwnKind) {
  for (const char* text : {"print('YES')\n", "YES\nNO\nprint(1)\n", "1 1 1 2\n", "\n"}) {
    write_file("solution.py", text);
    expect_refusal(kGenerate + "--count 2 --answers solution.py", 2, "would overwrite");
    expect_refusal("ln -fs solution.py a.out; " + kGenerate + "--count 2 --answers a.out", 2,
                   "solution.py");
    expect_refusal(kDraw + "solution.py", 2, "would overwrite");
    EXPECT_EQ(read_file(path("solution.py")), text);
  }
  write_file("b.out", "notes");
  write_file("b.ans", "notes");
  write_file("empty", "");
  write_file("expected", "NO\r\nYES 2 1,1-1,3 1,3-2,3\r\n");
  for (const std::string name : {"b.out", "b.ans", "empty", "expected", "new", "new"}) {
    EXPECT_EQ(output_of(kGenerate + "--count 2 --distance 1 >/dev/null --answers " += name), "");
    EXPECT_EQ(read_file(path(name)), "YES\nYES\n");
  }
}

TEST_F(Outputs, LeaveTheOldFileWhenAWriteFails) {
  write_file("a.svg", "old");
  write_file("a.out", "old");
  fs::create_directory(path("kept"));
  const std::string full_disk = "ulimit -f 1; ";
  expect_refusal(full_disk + kDraw + "a.svg", 3, "cannot write a.svg");
  expect_refusal(full_disk + kGenerate + "--count 999 --answers a.out >/dev/null", 3, "a.out");
  expect_refusal(full_disk + kGenerate + "--count 999 --files 2 --suite new", 3, "cannot write");
  expect_refusal(full_disk + kGenerate + "--count 999 --files 2 --suite kept", 3, "cannot write");
  EXPECT_EQ(read_file(path("a.svg")), "old");
  EXPECT_EQ(read_file(path("a.out")), "old");
  EXPECT_TRUE(fs::is_empty(path("kept")));
  EXPECT_THAT(file_names(), ElementsAre("a.out", "a.svg", "db", "kept", "pairs"));
}

TEST_F(Outputs, LeaveNothingWhenInterrupted) {
  const auto kill_during = [&](const std::string& option, const std::string& signal) {
    return shell(kGenerate + "--uniform --count 100000000 " + option + R"( >/dev/null &
      until [[ -n $(find . -name '.solitaire-db-*' -type f -size +0) ]]; do sleep 0.01; done
      kill -)" + signal +
                 " $!; wait $!")
        .status;
  };
  EXPECT_EQ(kill_during("--answers a.out", "TERM"), 128 + SIGTERM);
  EXPECT_EQ(kill_during("--files 2 --suite new", "TERM"), 128 + SIGTERM);
  EXPECT_EQ(kill_during("--files 2 --suite .", "HUP"), 128 + SIGHUP);
  EXPECT_EQ(shell(kGenerate + "--count 100000000 --answers a.out | head -1").status, 128 + SIGPIPE);
  EXPECT_THAT(file_names(), ElementsAre("db", "pairs"));

  EXPECT_EQ(kill_during("--files 2 --suite .", "KILL"), 128 + SIGKILL);
  EXPECT_EQ(output_of("ls; " + kGenerate + "--count 1 --files 1 --suite .; ls 0*"),
            "db\npairs\n01.in\n01.out\n");
}

TEST_F(Outputs, GoThroughLinksPipesAndDescriptors) {
  const std::string one = kGenerate + "--count 1 --distance 0 --answers ";
  EXPECT_EQ(output_of(one + "/dev/stdout | tail -1"), "YES\n");
  EXPECT_EQ(output_of("mkfifo pipe; " + one + "pipe >/dev/null & cat pipe; wait $!"), "YES\n");
  EXPECT_EQ(output_of("exec 3<>open; " + one + "/dev/fd/3 >/dev/null; cat <&3"), "YES\n");
  EXPECT_EQ(output_of("ln -s real link; " + one + "link >/dev/null; chmod 640 real; " + one +
                      "link >/dev/null; readlink link; stat -c %a real; cat real"),
            "real\n640\nYES\n");
  EXPECT_EQ(output_of("ln -s far near; " + kGenerate + "--count 1 --files 1 --suite near/; ls far"),
            "01.in\n01.out\n");
}

}  // namespace
}  // namespace solitaire::test
