#include "solitaire/build.hpp"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "builder/builder.hpp"
#include "core/format/records.hpp"
#include "core/system/files.hpp"
#include "tests/support/sandbox.hpp"
#include "verify/audit.hpp"

namespace solitaire::test {
namespace {

// Starts a build of some seconds over "db" in the background, and waits until it writes.
constexpr const char* kStartLongBuild = R"(
  env --default-signal=INT solitaire-db build --force --threads 1 & build=$!
  until [[ -s .db.partial ]]; do sleep 0.01; done
)";

class Build : public Sandbox {
 protected:
  const Game game{3, 3, 2};
  const std::string old_contents = read_file(build_database(game, 2));

  void expect_only_the_old_file() const {
    EXPECT_THAT(file_names(), ElementsAre("db"));
    EXPECT_TRUE(read_file(path("db")) == old_contents);
  }
};

TEST_F(Build, GivesTheSameBytesOnAnyNumberOfThreads) {
  for (const int threads : {1, 2, 5}) {
    build(path(std::to_string(threads)), {.game = {6, 5, 4}, .radius = 2, .threads = threads});
    EXPECT_TRUE(read_file(path(std::to_string(threads))) == read_file(path("1")));
  }
}

TEST_F(Build, ReportsProgress) {
  std::vector<BuildProgress> reports;
  const DatabaseInfo info = build(
      path("deep/er/db"), {.game = {6, 6, 4}, .radius = 3, .on_progress = [&](const auto& report) {
                             reports.push_back(report);
                           }});
  EXPECT_EQ(reports.front().done, 0);
  EXPECT_EQ(reports.back().done, 1);
  EXPECT_TRUE(std::ranges::is_sorted(reports, {}, &BuildProgress::done));
  EXPECT_EQ(info.file_bytes, std::filesystem::file_size(path("deep/er/db")));
}

TEST_F(Build, EstimatesItsSizeInSparseAndCrowdedGames) {
  struct Case {
    Game game;
    int radius;
    std::size_t max_patterns = kMaxPatternsInMemory;
  };
  for (const Case& each :
       {Case{{6, 6, 4}, 3}, Case{{8, 8, 3}, 5}, Case{{4, 4, 8}, 4}, Case{{2, 8, 8}, 3},
        Case{{4, 5, 10}, 1}, Case{{6, 6, 33}, 4}, Case{{6, 6, 4}, 4, 40'000}}) {
    SCOPED_TRACE(each.game.name());
    std::vector<double> estimates;
    const auto note = [&](const BuildProgress& report) {
      estimates.push_back(static_cast<double>(report.estimated_bytes));
    };
    write_file("db", "");
    write_database(path("db"), {.game = each.game, .radius = each.radius, .on_progress = note},
                   each.max_patterns);
    const auto size = static_cast<double>(std::filesystem::file_size(path("db")));
    EXPECT_NEAR(estimates.back() / size, 1, 0.2);
    EXPECT_GT(std::ranges::min(estimates) / size, 0.6);
    EXPECT_LT(std::ranges::max(estimates) / size, 1.5);
  }
}

TEST_F(Build, RefusesOnlyADiskThatIsTooSmall) {
  if (shell("mkdir disk; unshare -rm mount -t tmpfs none disk").status != 0) GTEST_SKIP();
  const auto on_disk_of = [](const std::string& size, const std::string& options) {
    return "unshare -rm sh -c 'mount -t tmpfs -o size=" + size + " none disk; solitaire-db build " +
           options + " --db disk/db; status=$?; ls -A disk; exit $status'";
  };
  const std::string five_megabytes = "--board 4x4 --pieces 8";
  EXPECT_EQ(shell(on_disk_of("5500k", five_megabytes)).out, "db\n");
  expect_refusal(on_disk_of("3m", five_megabytes), 3, "has 3 MB free; make room");
  // This game needs gigabytes, which the first few sets show.
  expect_refusal(on_disk_of("100m", "--board 4x6 --pieces 9 --radius 7"), 3, "needs about");
}

TEST_F(Build, KeepsTheOldFileIfTheNewOneCannotBeRead) {
  // LMDB 1.0 puts its magic number 8 bytes further on.
  const auto imitate_lmdb_1 = [&](const BuildProgress& report) {
    if (report.done < 1) return;
    const FileDescriptor partial(::open(path(".db.partial").c_str(), O_WRONLY));
    const std::array<std::uint64_t, 2> words{0, 0xBEEFC0DE};
    ASSERT_EQ(::pwrite(partial.get(), words.data(), sizeof words, 16), sizeof words);
  };
  EXPECT_THAT(
      [&] { build(path("db"), {.game = game, .replace = true, .on_progress = imitate_lmdb_1}); },
      testing::ThrowsMessage<IoError>(HasSubstr("LMDB 1.0")));
  expect_only_the_old_file();
}

TEST_F(Build, NamesTheLibrarysOptionToALibraryUser) {
  EXPECT_THAT([&] { build(path("db"), {.game = game}); },
              testing::ThrowsMessage<InvalidArgument>(
                  testing::EndsWith("db exists; set BuildOptions::replace to replace it")));
}

TEST_F(Build, RefusesWhatItMustNotDo) {
  expect_refusal("solitaire-db build", 2, "exists; --force replaces it");
  expect_refusal("solitaire-db build --force --db .", 2, "folder");
  expect_refusal("solitaire-db build --force --pieces 6", 2, "past the limit");
  expect_refusal("solitaire-db build --force --radius 8", 2, "from 1 to 7");
  expect_refusal("solitaire-db build --force --board 1x1", 2, "from 1x2 to 8x8");
  expect_refusal("solitaire-db build --db db/below", 3, "cannot write");
  EXPECT_THROW(build(path("other"), {.radius = 0}), InvalidArgument);
  expect_only_the_old_file();
}

TEST_F(Build, ReplacesOnlyAnEmptyFileOrOneOfOurs) {
  for (const std::string& text : {std::string("1 1 1 2 1 1 1 2\n"), std::string(50'000, 'x')}) {
    write_file("other", text);
    for (const std::string force : {"", " --force"}) {
      expect_refusal("solitaire-db build --db other" + force, 2, "; name another file\n");
    }
    EXPECT_TRUE(read_file(path("other")) == text);
  }
  for (const std::string& ours : {std::string(), old_contents.substr(0, old_contents.size() - 1),
                                  read_file(source_file("tests/data/format-1.lmdb"))}) {
    write_file("other", ours);
    build(path("other"), {.game = game, .radius = 2, .replace = true});
    EXPECT_TRUE(read_file(path("other")) == old_contents);
  }
}

TEST_F(Build, WritesPatternsAgainThatItHasNoRoomToRemember) {
  const BuildOptions options{.game = {5, 5, 4}, .radius = 3};
  write_database(path("usual"), options);
  write_database(path("forgetful"), options, 10);
  EXPECT_GT(RecordReader(path("forgetful")).count(Table::kPatterns),
            RecordReader(path("usual")).count(Table::kPatterns));
  EXPECT_NO_THROW(audit_file(path("forgetful"), 1, [](double) {}));
}

TEST_F(Build, WorksOnAFileSystemWithoutASize) {
  if (shell("mkdir ram; unshare -rm mount -t ramfs none ram").status != 0) GTEST_SKIP();
  EXPECT_EQ(
      shell(
          "unshare -rm sh -c 'mount -t ramfs none ram; solitaire-db build --board 2x3 --db ram/db'")
          .status,
      0);
}

// On SMB, LMDB could not write to a locked range.
TEST_F(Build, LocksNoneOfTheContents) {
  const auto try_locks = [&](const BuildProgress&) {
    const FileDescriptor partial(::open(path(".db.partial").c_str(), O_RDWR));
    EXPECT_EQ(::flock(partial.get(), LOCK_EX | LOCK_NB), 0);
    EXPECT_EQ(::lockf(partial.get(), F_TEST, off_t{1} << 50), 0);
  };
  build(path("db"), {.game = game, .radius = 2, .replace = true, .on_progress = try_locks});
}

TEST_F(Build, TidiesUpWhereLocksAreNotSupported) {
  const auto build_without_locks = [&] {
    std::array<sock_filter, 5> code{{{BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, nr)},
                                     {BPF_JMP | BPF_JEQ, 2, 0, SYS_flock},
                                     {BPF_JMP | BPF_JEQ, 1, 0, SYS_fcntl},
                                     {BPF_RET, 0, 0, SECCOMP_RET_ALLOW},
                                     {BPF_RET, 0, 0, SECCOMP_RET_ERRNO | ENOLCK}}};
    const sock_fprog filter{code.size(), code.data()};
    ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
    try {
      build(path("db"), {.game = game, .replace = true});
    } catch (const IoError&) {
      std::_Exit(3);
    }
  };
  EXPECT_EXIT(build_without_locks(), testing::ExitedWithCode(3), "");
  expect_only_the_old_file();
}

TEST_F(Build, CanBeCancelledWhileItSamples) {
  int reports = 0;
  const auto cancel = [&](const BuildProgress& report) {
    if (++reports < 3) return;
    EXPECT_LT(report.done, 0.01);
    throw std::logic_error("enough");
  };
  EXPECT_THROW(
      build(path("db"), {.game = {4, 5, 9}, .radius = 7, .replace = true, .on_progress = cancel}),
      std::logic_error);
  expect_only_the_old_file();
}

TEST_F(Build, CanBeCancelledByItsCallback) {
  const auto cancel = [](const BuildProgress& report) {
    if (report.done > 0.5) throw std::logic_error("enough");
  };
  EXPECT_THROW(build(path("db"), {.game = {5, 5, 4}, .replace = true, .on_progress = cancel}),
               std::logic_error);
  expect_only_the_old_file();
}

TEST_F(Build, TidiesUpAfterCtrlC) {
  EXPECT_EQ(shell(std::string(kStartLongBuild) + "kill -INT $build; kill -INT $build; wait $build")
                .status,
            128 + SIGINT);
  expect_only_the_old_file();
}

TEST_F(Build, LeavesAfterAKillOnlyWhatTheNextBuildRemoves) {
  EXPECT_EQ(shell(std::string(kStartLongBuild) + "kill -KILL $build; wait $build").status,
            128 + SIGKILL);
  EXPECT_TRUE(read_file(path("db")) == old_contents);
  EXPECT_EQ(shell("solitaire-db info --db .db.partial").status, 3);
  build_database(game, 2);
  expect_only_the_old_file();
}

TEST_F(Build, RemovesAKilledBuildsFileEvenWhenItRefuses) {
  write_file(".db.partial", "left behind");
  expect_refusal("solitaire-db build", 2, "exists");
  expect_only_the_old_file();
}

TEST_F(Build, FailsCleanlyWhenTheDiskFills) {
  for (const char* kibibytes : {"1", "20", "200"}) {
    expect_refusal(std::string("ulimit -f ") + kibibytes +
                       "; solitaire-db build --force --board 5x5 --pieces 4",
                   3, "cannot write");
    expect_only_the_old_file();
  }
}

TEST_F(Build, RefusesASecondBuildOfTheSameFile) {
  const auto intrude = [&](const BuildProgress& report) {
    if (report.done < 1) return;
    expect_refusal("solitaire-db build --force --board 2x2", 3, "another build is writing");
  };
  build(path("db"), {.game = game, .radius = 2, .replace = true, .on_progress = intrude});
  expect_only_the_old_file();
}

TEST_F(Build, LeavesAnOpenDatabaseAsItWas) {
  const Database before(path("db"));
  build_database({4, 4, 3}, 1);
  EXPECT_EQ(before.distance({{1, 1}, {1, 2}}, {{1, 2}, {3, 3}}, 4), 3);
  EXPECT_EQ(Database(path("db")).game(), Game(4, 4, 3));
}

TEST_F(Build, WritesThroughALink) {
  std::filesystem::create_symlink("elsewhere/real", path("link"));
  for (const int radius : {1, 2}) {
    build(path("link"), {.game = game, .radius = radius, .replace = radius == 2});
    EXPECT_TRUE(std::filesystem::is_symlink(path("link")));
    EXPECT_EQ(Database(path("elsewhere/real")).info().radius, radius);
  }
}

TEST_F(Build, RefusesALoopOfLinks) {
  std::filesystem::create_symlink("plain", path("plain"));
  std::filesystem::create_symlink("missing/../detour", path("detour"));
  for (const char* name : {"plain", "detour", "plain/db", "detour/db"}) {
    EXPECT_THROW(build(path(name), {.game = game}), IoError) << name;
  }
}

TEST_F(Build, KeepsOtherGamesOutOfTheStandardGamesPlace) {
  const std::string folder = ".local/share/solitaire-db/";
  EXPECT_EQ(shell("SOLITAIRE_DB= solitaire-db build --board 3x4 --pieces 2").status, 0);
  EXPECT_TRUE(std::filesystem::exists(path(folder + "3x4-p2-r4.lmdb")));
  EXPECT_EQ(shell("SOLITAIRE_DB= XDG_DATA_HOME=$PWD/x solitaire-db build --board 2x3").status, 0);
  EXPECT_TRUE(std::filesystem::exists(path("x/solitaire-db/2x3-p4-r4.lmdb")));
  expect_refusal("solitaire-db build --pieces 2 --db " + folder + "8x8-p4-r4.lmdb", 2,
                 "standard game");
  std::filesystem::create_symlink(folder + "8x8-p4-r4.lmdb", path("link"));
  expect_refusal("solitaire-db build --pieces 2 --db link", 2, "standard game");
  expect_refusal("SOLITAIRE_DB= solitaire-db query", 3, "build it with: solitaire-db build\n");
}

}  // namespace
}  // namespace solitaire::test
