#include "solitaire/build.hpp"
#include "tests/support/sandbox.hpp"

namespace solitaire::test {
namespace {

namespace fs = std::filesystem;

class Upgrade : public Sandbox {
 protected:
  Upgrade() { write_file("db", old_contents); }

  const std::string old_contents = read_file(source_file("tests/data/format-1.lmdb"));
};

TEST_F(Upgrade, IsWhatEveryOtherCommandAsksFor) {
  for (const std::string command : {"query", "info", "verify --all", "reach 1 1 1 2 1 3",
                                    "generate --count 1", "stress -- true"}) {
    const Outcome outcome = shell("solitaire-db " + command);
    EXPECT_EQ(outcome.status, 3);
    EXPECT_EQ(outcome.err,
              "solitaire-db: db has format version 1, and needs an upgrade; run: solitaire-db "
              "upgrade --db db\n");
  }
}

TEST_F(Upgrade, KeepsTheGameTheRadiusAndThePermissions) {
  const auto permissions = fs::perms::owner_read | fs::perms::group_read;
  fs::permissions(path("db"), permissions);
  EXPECT_EQ(shell("solitaire-db upgrade --db db").status, 0);
  EXPECT_THAT(output_of("solitaire-db verify --all"), StartsWith("OK"));
  const DatabaseInfo info = Database(path("db")).info();
  EXPECT_EQ(info.game, Game(4, 4, 3));
  EXPECT_EQ(info.radius, 2);
  EXPECT_EQ(fs::status(path("db")).permissions(), permissions);
  EXPECT_THAT(file_names(), ElementsAre("db"));
}

TEST_F(Upgrade, LeavesACurrentFileAlone) {
  EXPECT_TRUE(upgrade(path("db")));
  fs::create_hard_link(path("db"), path("same"));
  EXPECT_FALSE(upgrade(path("db")));
  EXPECT_EQ(shell("solitaire-db upgrade").status, 0);
  EXPECT_TRUE(fs::equivalent(path("db"), path("same")));
}

TEST_F(Upgrade, LeavesTheOldFileIfItFails) {
  expect_refusal("ulimit -f 20; solitaire-db upgrade", 3, "cannot write");
  EXPECT_TRUE(read_file(path("db")) == old_contents);
  EXPECT_THAT(file_names(), ElementsAre("db"));
  expect_refusal("solitaire-db upgrade --db nothing", 3, "there is no database");
}

}  // namespace
}  // namespace solitaire::test
