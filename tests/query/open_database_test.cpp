// What may happen to a database, and to its process, while it is open.
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "solitaire/database.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/small_database.hpp"

namespace solitaire::test {
namespace {

using OpenDatabase = SmallDatabase;

constexpr const char* kStartQuery = R"(
  ulimit -c 0; mkfifo in out; solitaire-db query --moves 4 <in >out & exec 3>in 4<out
  head -1 pairs >&3; read -r answer <&4; echo "$answer"
)";

TEST_F(OpenDatabase, GivesNoAnswerOnceOverwrittenInPlace) {
  const Position position{{1, 1}, {1, 2}};
  for (const std::string harm : {"truncate -s 0 db", "truncate -s 8192 db; truncate -r copy db",
                                 "tr '\\0' x <copy | dd of=db conv=notrunc status=none"}) {
    EXPECT_EQ(output_of("[[ -e copy ]] || cp db copy; cp copy db; touch -d yesterday db"), "");
    const Database database(path("db"));
    EXPECT_TRUE(database.reachable(position, position, 4));
    EXPECT_EQ(output_of(harm), "");
    EXPECT_THROW(static_cast<void>(database.reachable(position, position, 4)), DamagedDatabase);
    EXPECT_THROW(static_cast<void>(database.within(position, 1)), DamagedDatabase);
  }
}

TEST_F(OpenDatabase, StaysRightAfterManyCallsOnSeveralThreads) {
  const Oracle oracle({3, 4, 2});
  const Position from{{1, 1}, {1, 2}};
  const auto expect_right_answers = [&](const Database& database) {
    for (const auto& [to, distance] : oracle.distances(from, 4)) {
      ASSERT_EQ(database.distance(from, to, 4), distance);
    }
  };
  const auto is_mapped = [&] {
    return !output_of("grep $PWD/db /proc/" + std::to_string(::getpid()) + "/maps; true").empty();
  };
  const std::string contents = read_file(path("db"));
  for (const std::size_t cache_bytes : {std::size_t{0}, OpenOptions().cache_bytes}) {
    for (const std::size_t size : {std::size_t{0}, contents.size()}) {
      write_file("db", contents);
      EXPECT_EQ(output_of("touch -d yesterday db"), "");
      const Database database(path("db"), {cache_bytes});
      const auto ask = [&] {
        for (int round = 0; round < 20; ++round) expect_right_answers(database);
      };
      {
        const std::array threads{std::jthread(ask), std::jthread(ask)};
      }
      EXPECT_EQ(is_mapped(), cache_bytes == 0);

      std::ofstream(path("db")) << std::string(size, 'x');
      const auto ask_for_ever = [&] {
        while (!HasFailure()) expect_right_answers(database);
      };
      EXPECT_THROW(ask_for_ever(), DamagedDatabase);
      EXPECT_THROW(static_cast<void>(database.reachable(from, from, 4)), DamagedDatabase);
    }
  }
}

TEST_F(OpenDatabase, EndsTheProgramOnceOverwrittenButNotOnceRenamedOver) {
  const auto after = [&](const std::string& change) {
    return shell("rm -f in out; cp db copy; touch -d yesterday db" + std::string(kStartQuery) +
                 change + "; cat pairs >&3; exec 3>&-; cat <&4; wait $!");
  };
  EXPECT_EQ(after("mv copy db").out, "YES\nYES\nYES\nNO\n");
  const Outcome outcome = after("cp copy db");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_EQ(outcome.out, "YES\n");
  EXPECT_THAT(outcome.err, HasSubstr("db changed while it was open; run the command again"));
}

TEST_F(OpenDatabase, EndsABusyProgramWithAMessageOnceCutShort) {
  const Outcome outcome = shell(R"(
    yes 1 1 1 2 1 2 2 3 2>/dev/null | solitaire-db query --moves 4 --path |
      { head -c 1M >/dev/null; truncate -s 0 db; cat >/dev/null; }
    echo "${PIPESTATUS[1]}")");
  EXPECT_EQ(outcome.out, "3\n");
  EXPECT_THAT(outcome.err, HasSubstr("while it was open"));
}

TEST_F(OpenDatabase, IsNotBlamedForOtherCrashes) {
  for (const int signal : {SIGABRT, SIGSEGV, SIGBUS}) {
    const Outcome outcome =
        shell("rm -f in out; export {A,T}SAN_OPTIONS=handle_segv=0:handle_sigbus=0" +
              std::string(kStartQuery) + "kill -" + std::to_string(signal) + " $!; wait $!");
    EXPECT_EQ(outcome.status, 128 + signal);
    EXPECT_THAT(outcome.err, Not(HasSubstr("solitaire-db: ")));
  }
}

TEST_F(OpenDatabase, IsNotInheritedByChildren) {
  const Database database(path("db"));
  EXPECT_THAT(output_of("ls -l /proc/self/fd/"), Not(HasSubstr(path("db").string())));
}

TEST_F(OpenDatabase, AnswersFromAStaticObjectsDestructor) {
  struct LastCaller {
    Database database;

    void ask() const {
      for (int call = 0; call < 100; ++call) {
        const std::vector<char> reuses_freed_memory(std::size_t{64} << call % 12, 'x');
        const auto moves = database.path({{1, 1}, {1, 2}}, {{1, 2}, {2, 3}}, 4);
        if (!moves || moves->size() != 2 || reuses_freed_memory[0] != 'x') std::_Exit(1);
      }
    }

    ~LastCaller() {
      ask();
      std::_Exit(7);
    }
  };
  const auto ask_and_exit = [&] {
    static const LastCaller caller{Database(path("db"))};
    caller.ask();
    std::exit(0);
  };
  EXPECT_EXIT(ask_and_exit(), testing::ExitedWithCode(7), "");
}

}  // namespace
}  // namespace solitaire::test
