#include <fcntl.h>
#include <unistd.h>

#include "builder/builder.hpp"
#include "core/system/format_text.hpp"
#include "generate/random.hpp"
#include "query/set_file.hpp"
#include "solitaire/database.hpp"
#include "tests/support/forgery.hpp"
#include "tests/support/sandbox.hpp"

namespace solitaire::test {
namespace {

// LMDB uses the machine's page size, up to 32 KiB.
const std::size_t kPage = std::min<std::size_t>(static_cast<std::size_t>(::getpagesize()), 32768);

class Damage : public Sandbox {
 protected:
  const Game game{4, 5, 3};
  const std::string whole = read_file(build_database(game, 2));
  const Position corner{{1, 1}, {1, 2}, {2, 2}};
  const Position far{{4, 5}, {4, 4}, {3, 5}};

  void expect_damage(const std::string& command, const std::string& fault) const {
    expect_refusal("solitaire-db " + command, 3, fault);
    EXPECT_THAT(shell("solitaire-db " + command).err,
                testing::ContainsRegex("^solitaire-db: db .*solitaire-db build.* --force --db db"));
  }

  void expect_no_damage(const std::string& command, const std::string& fault) const {
    expect_refusal("solitaire-db " + command, 3, fault);
    EXPECT_THAT(shell("solitaire-db " + command).err,
                Not(testing::ContainsRegex("damage|--force")));
  }

  // Each damaged copy must give the right output, or only the start of it and status 3. Returns how
  // many copies were refused.
  int try_copies(int copies, const std::function<void(std::string&, Random&)>& harm) const {
    write_file("pairs", output_of("solitaire-db generate --moves 4 --count 1500 --uniform"));
    std::vector<std::pair<std::string, std::string>> runs;
    for (const char* command :
         {"query --moves 4 --path pairs", "verify --all", "query --moves 4 pairs", "info",
          "reach 1 1 2 2 3 3", "generate --moves 4 --count 50"}) {
      const std::string script = std::string("solitaire-db ") + command;
      runs.emplace_back(script, output_of(script));
    }
    int refused = 0;
    for (int copy = 0; copy < copies; ++copy) {
      Random random(static_cast<std::uint64_t>(copy), 0);
      std::string damaged = whole;
      harm(damaged, random);
      write_file("db", damaged);
      const auto& [script, right] = runs[static_cast<std::size_t>(copy) % runs.size()];
      const Outcome outcome = shell(script);
      SCOPED_TRACE(format_text("copy {}: {}: {}", copy, script, outcome.err));
      if (outcome.status == 0) {
        EXPECT_TRUE(outcome.out == right);
        continue;
      }
      ++refused;
      EXPECT_EQ(outcome.status, 3);
      EXPECT_TRUE(right.starts_with(outcome.out));
      EXPECT_THAT(outcome.err, testing::AnyOf(HasSubstr("damaged"), HasSubstr("cut short"),
                                              HasSubstr("not a database"), HasSubstr("empty")));
    }
    return refused;
  }
};

TEST_F(Damage, Truncations) {
  EXPECT_EQ(try_copies(60,
                       [](std::string& bytes, Random& random) {
                         const std::size_t size = random.below(bytes.size());
                         bytes.resize(random.coin() ? size : size / kPage * kPage);
                       }),
            60);
}

TEST_F(Damage, FlippedBits) {
  EXPECT_GT(try_copies(150,
                       [](std::string& bytes, Random& random) {
                         char& byte = bytes[random.below(bytes.size())];
                         byte = static_cast<char>(byte ^ 1 << random.below(8));
                       }),
            5);
}

// LMDB's own bookkeeping lies at the two ends of its pages.
TEST_F(Damage, NoFlippedBitInLmdbsPagesCrashesTheLibrary) {
  const auto truth = Database(path("db")).within(corner, 2);
  const FileDescriptor file(::open(path("db").c_str(), O_WRONLY));
  int refused = 0;
  for (std::size_t offset = 0; offset < whole.size(); ++offset) {
    const std::size_t page = offset / kPage;
    const bool is_leaf = whole[page * kPage + 10] == 2;
    const std::size_t place = offset % kPage;
    if (page < 2 ? place >= 160 : !is_leaf || (place >= 32 && place < kPage - 256)) continue;
    for (int bit = 0; bit <= 8; ++bit) {
      const auto byte = static_cast<char>(whole[offset] ^ 1 << bit);
      ASSERT_EQ(::pwrite(file.get(), &byte, 1, static_cast<off_t>(offset)), 1);
      try {
        ASSERT_EQ(Database(path("db")).within(corner, 2), truth);
      } catch (const DamagedDatabase&) {
        ASSERT_LT(bit, 8);
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 400);
}

TEST_F(Damage, ZeroedPages) {
  EXPECT_GT(try_copies(60,
                       [](std::string& bytes, Random& random) {
                         bytes.replace(random.below(bytes.size() / kPage) * kPage, kPage, kPage,
                                       '\0');
                       }),
            10);
}

TEST_F(Damage, ThingsThatAreNoDatabase) {
  write_file("db", "");
  expect_no_damage("query", "is empty");
  write_file("db", std::string(5 * kPage, 'x'));
  expect_no_damage("info", "is not a database");
  EXPECT_EQ(output_of("rm db; mkdir db"), "");
  expect_no_damage("query", "is a folder");
  EXPECT_EQ(output_of("rmdir db; mkfifo db"), "");
  expect_no_damage("verify", "is not a file");
  for (const std::uint64_t key : {std::uint64_t{0}, UINT64_MAX}) {
    std::filesystem::remove(path("db"));
    put_with_liblmdb(path("db"), key, "another program's value");
    expect_no_damage("query", "another program");
    expect_refusal("solitaire-db build --force", 2, "not recognisably");
  }
  expect_refusal("solitaire-db query --db \"it's $HOME\"", 3,
                 R"(solitaire-db build --db 'it'\''s /)");
}

TEST_F(Damage, NewerFormatsAreNotDamage) {
  forge_record(path("db"), Table::kManifest, 0, [](Bytes& manifest) { manifest[12] = 3; });
  expect_no_damage("info", "format version 3, which needs a newer release");
  expect_no_damage("upgrade", "needs a newer release");
  // LMDB 1.0's page header is 8 bytes longer.
  write_file("db", std::string(8, '\0') + whole);
  expect_no_damage("info", "LMDB 1.0");
}

TEST_F(Damage, TheAdvisedCommandMendsIt) {
  struct Fault {
    std::string script;
    // The options that the user adds, if the file no longer tells its game.
    std::string options;
  };
  forge_record(path("db"), Table::kKeys, 0, [](Bytes& keys) { keys.pop_back(); });
  std::filesystem::rename(path("db"), path("forged"));
  write_file("cut", whole.substr(0, whole.size() - kPage));
  const std::string options = " --board 4x5 --pieces 3 --radius 2";
  for (const std::string name : {"db", "--x.lmdb", "it's $HOME"}) {
    write_file("name", name);
    for (const Fault& fault :
         {Fault{"cp forged", ""}, Fault{"cp cut", options}, Fault{"rm", options},
          Fault{"cp $SOURCE/tests/data/format-1.lmdb", ""}}) {
      SCOPED_TRACE(name + " after " + fault.script);
      const std::string verify = R"sh(solitaire-db verify --all --db="$(<name)")sh";
      const Outcome broken = shell(fault.script + R"sh( "./$(<name)"; )sh" + verify);
      ASSERT_EQ(broken.status, 3);
      const std::size_t start = broken.err.rfind(": solitaire-db ");
      ASSERT_NE(start, std::string::npos) << broken.err;
      const std::string advice = broken.err.substr(start + 2, broken.err.size() - start - 3);
      EXPECT_EQ(shell(advice + fault.options).status, 0) << advice;
      EXPECT_THAT(output_of(verify), StartsWith("OK"));
      const bool was_upgraded = advice.starts_with("solitaire-db upgrade");
      EXPECT_TRUE(was_upgraded || read_file(path(name)) == whole);
    }
  }
}

TEST_F(Damage, IsMendedWhateverThePageSizeAndAfterCompacting) {
  const auto expect_mending = [&](const std::string& contents) {
    write_file("db", contents);
    expect_damage("info", "db is ");
    EXPECT_NO_THROW(build_database({2, 2, 1}, 1));
  };
  for (const std::size_t page_bytes : kPageSizes) {
    for (const Game& each : {Game(4, 4, 3), Game(8, 8, 2), Game(5, 5, 4), Game(6, 6, 4)}) {
      write_empty_lmdb(path("whole"), page_bytes);
      write_database(path("whole"), {.game = each, .radius = 1});
      for (const bool compacted : {false, true}) {
        SCOPED_TRACE(
            format_text("{}, {} bytes, compacted: {}", each.name(), page_bytes, compacted));
        if (compacted) compact(path("whole"));
        const std::string contents = read_file(path("whole"));
        expect_mending(contents.substr(0, contents.size() - 1));
        expect_mending(contents.substr(0, std::min(contents.size() - 100, 6 * page_bytes)));
        // LMDB's header is wiped out, but at least two pages are left.
        const std::size_t wiped = std::min(2 * page_bytes, contents.size() - 2 * page_bytes);
        expect_mending(std::string(wiped, '\0') + contents.substr(wiped));
      }
    }
  }
}

TEST_F(Damage, AFileThatOnlyContainsADatabaseIsNotOne) {
  for (std::size_t header_bytes = 2048; header_bytes <= 16 * kPage; header_bytes += 2048) {
    write_file("db", std::string(header_bytes, 'x') + whole);
    EXPECT_THROW(build_database({2, 2, 1}, 1), InvalidArgument) << header_bytes;
  }
  std::filesystem::remove(path("db"));
  put_with_liblmdb(path("db"), 0, whole);
  expect_refusal("solitaire-db build --force", 2, "not recognisably");
}

TEST_F(Damage, NonsenseUnderAValidChecksum) {
  const std::size_t number = index_of(SetFile(path("db")).key_of(corner).class_number());
  const auto fill = [](Bytes& payload) {
    std::fill(payload.begin() + 16, payload.end(), UINT8_MAX);
  };
  const auto shorten = [](Bytes& payload) { payload.pop_back(); };
  for (const Table table :
       {Table::kManifest, Table::kKeys, Table::kRepresentatives, Table::kPatterns}) {
    for (const auto change : {+fill, +shorten}) {
      write_file("db", whole);
      forge_record(path("db"), table, 0, change);
      expect_damage("verify --all", "is damaged");
    }
  }
  write_file("db", whole);
  forge_record(path("db"), Table::kSets, number, fill);
  expect_damage("reach 1 1 1 2 2 2", "is damaged");
  write_file("db", whole);
  forge_set(path("db"), corner, [](Depths& depths) { depths[100'000] = 2; });
  expect_damage("reach 1 1 1 2 2 2", "contradict");
  expect_damage("verify --all", "a key of no position");
}

TEST_F(Damage, VerifyCatchesAPlantedKey) {
  const Key planted = SetFile(path("db")).key_of(far);
  forge_set(path("db"), corner, [&](Depths& depths) { depths[planted.code()] = 2; });
  const std::string pair = "1 1 1 2 2 2\n3 5 4 4 4 5\n";
  ASSERT_EQ(output_of("solitaire-db query --moves 4", pair), "YES\n");
  for (const char* mode : {"-", "--seed 1", "--all"}) {
    const Outcome outcome = shell(std::string("solitaire-db verify ") + mode, pair);
    EXPECT_EQ(outcome.status, 1) << mode;
    EXPECT_THAT(outcome.out, HasSubstr("database: YES\nlive search: NO\n")) << mode;
  }
  EXPECT_THAT(shell("solitaire-db verify -", pair).out, HasSubstr(pair));
}

TEST_F(Damage, VerifyCatchesAWrongSetOfTheStandardRadius) {
  const SetFile sets(build_database(game, 5));
  const std::size_t number = index_of(sets.key_of(corner).class_number());
  const ByteSpan larger = sets.records().read(Table::kSets, number);
  forge_record(path("db"), Table::kStandardSets, number,
               [&](Bytes& set) { set.assign(larger.begin(), larger.end()); });
  EXPECT_EQ(shell("solitaire-db verify --all").status, 1);
}

TEST_F(Damage, VerifyCatchesAMissingKeyAtEveryRadius) {
  for (const int radius : {0, 1, 2}) {
    write_file("db", whole);
    forge_set(path("db"), corner, [&](Depths& depths) {
      ++std::ranges::find(depths, radius, &Depths::value_type::second)->second;
    });
    const Outcome outcome = shell("solitaire-db verify --all");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, HasSubstr("database: NO\nlive search: YES\n"));
  }
}

TEST_F(Damage, AWholeFileServesManyReadersFromAReadOnlyFolder) {
  EXPECT_EQ(output_of(R"sh(
    chmod a=r db; chmod a=rx .
    as_another=()
    if ((EUID == 0)); then as_another=(setpriv --reuid 65534 --regid 65534 --clear-groups); fi
    exec 3<"$(command -v solitaire-db)"
    for _ in 1 2 3 4; do "${as_another[@]}" /proc/self/fd/3 reach 1 1 1 2 2 2 --moves 0 & done
    wait; chmod u+w .)sh"),
            "1 1 1 2 2 2\n1 1 1 2 2 2\n1 1 1 2 2 2\n1 1 1 2 2 2\n");
  EXPECT_THAT(file_names(), ElementsAre("db"));
}

}  // namespace
}  // namespace solitaire::test
