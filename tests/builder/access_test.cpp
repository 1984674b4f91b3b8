// Replacing a database keeps its owner, group and permissions, or is refused.
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <array>

#include "tests/support/sandbox.hpp"

namespace solitaire::test {
namespace {

class Access : public Sandbox {
 protected:
  void SetUp() override {
    write_file("db", old_contents);
    if (shell("chmod 777 . && chown 1001:2001 db").status != 0) GTEST_SKIP() << "needs root";
  }

  // Restores the old file, and gives it an owner, a group and a mode, such as "1:2 640".
  void reset(const std::string& access) const {
    write_file("db", old_contents);
    EXPECT_EQ(output_of("set -- " + access + "; chown $1 db; chmod $2 db"), "");
  }

  [[nodiscard]] std::string access() const { return output_of("stat --printf '%u:%g %a' db"); }

  // The script that runs the program as user 1002, who is in the groups 2002 and 2001.
  static std::string as_user(const std::string& arguments) {
    return "exec 3<\"$(command -v solitaire-db)\"; "
           "setpriv --reuid 1002 --regid 2002 --groups 2001 /proc/self/fd/3 " +
           arguments;
  }

  const std::string old_contents = read_file(source_file("tests/data/format-1.lmdb"));
  const std::array<std::string, 2> commands{"build --force --board 3x3", "upgrade"};
};

TEST_F(Access, IsKeptByRoot) {
  for (const std::string& command : commands) {
    reset("65534:65534 640");
    EXPECT_EQ(shell("solitaire-db " + command).status, 0);
    EXPECT_EQ(access(), "65534:65534 640");
  }
}

TEST_F(Access, IsKeptAsFarAsAUserMay) {
  for (const auto& [before, after] :
       {std::pair{"1002:2001 440", "1002:2001 440"}, std::pair{"1001:2001 664", "1002:2001 664"},
        std::pair{"0:2001 640", "1002:2001 640"}, std::pair{"1001:2003 644", "1002:2002 644"}}) {
    for (const std::string& command : commands) {
      reset(before);
      EXPECT_EQ(shell(as_user(command)).status, 0) << before;
      EXPECT_EQ(access(), after);
    }
  }
}

TEST_F(Access, ThatWouldBeLostStopsABuildBeforeItWrites) {
  for (const std::string before : {"1001:2001 640", "1002:2003 640", "1002:2003 664"}) {
    for (const std::string& command : commands) {
      reset(before);
      // Under this limit, writing the database would fail with another message.
      expect_refusal("ulimit -f 1; " + as_user(command), 3, "could lock its users out");
      EXPECT_EQ(access(), before);
      EXPECT_TRUE(read_file(path("db")) == old_contents);
      EXPECT_THAT(file_names(), ElementsAre("db"));
    }
  }
}

TEST_F(Access, IncludesTheAccessControlList) {
  // This is how Linux stores "user::rw-,user:1002:r--,group::---,mask::r--,other::---".
  const std::array<std::uint32_t, 11> acl{2,   0x60001, ~0U, 0x40002, 1002, 0x00004,
                                          ~0U, 0x40010, ~0U, 0x00020, ~0U};
  const auto set_acl = [&](const std::string& name, const char* attribute) {
    return ::setxattr(path(name).c_str(), attribute, acl.data(), sizeof acl, 0) == 0;
  };
  reset("1001:2003 600");
  if (!set_acl("db", "system.posix_acl_access")) GTEST_SKIP() << "the file system has no ACLs";
  EXPECT_EQ(shell("solitaire-db upgrade").status, 0);
  EXPECT_EQ(shell(as_user("info")).status, 0);

  // A list that the folder hands down to new files does not reach the replacement either.
  reset("1001:2003 640");
  ASSERT_TRUE(set_acl(".", "system.posix_acl_default"));
  EXPECT_EQ(shell("solitaire-db upgrade").status, 0);
  expect_refusal(as_user("info"), 3, "Permission denied");
}

}  // namespace
}  // namespace solitaire::test
