#include <fmt/format.h>

#include "query/set_file.hpp"
#include "tests/support/forgery.hpp"
#include "tests/support/sandbox.hpp"
#include "verify/random.hpp"

namespace solitaire::test {
namespace {

constexpr std::size_t kPage = 4096;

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

  // Each copy must give the right output, or a true start of it and exit 3. Returns how many
  // failed.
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
      SCOPED_TRACE(fmt::format("copy {}: {}: {}", copy, script, outcome.err));
      if (outcome.status == 0) {
        EXPECT_TRUE(outcome.out == right);
        continue;
      }
      ++refused;
      EXPECT_EQ(outcome.status, 3);
      EXPECT_TRUE(right.starts_with(outcome.out));
      EXPECT_THAT(outcome.err, HasSubstr("--force --db db"));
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
TEST_F(Damage, FlippedBitsInPageHeaders) {
  EXPECT_GT(try_copies(
                200,
                [](std::string& bytes, Random& random) {
                  const std::size_t page = random.below(random.coin() ? 2 : bytes.size() / kPage);
                  const std::size_t place = random.below(160);
                  char& byte =
                      bytes[page * kPage + (page < 2 || random.coin() ? place : kPage - 1 - place)];
                  byte = static_cast<char>(byte ^ 1 << random.below(8));
                }),
            10);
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
  expect_damage("query", "too short");
  write_file("db", std::string(5 * kPage, 'x'));
  expect_damage("info", "is not a database");
  EXPECT_EQ(output_of("rm db; mkdir db"), "");
  expect_damage("query", "is a folder");
  EXPECT_EQ(output_of("rmdir db; mkfifo db"), "");
  expect_damage("verify", "is not a file");
  for (const std::uint64_t key : {std::uint64_t{0}, UINT64_MAX}) {
    std::filesystem::remove(path("db"));
    LmdbWriter(path("db")).append(key, Bytes(10, 1));
    expect_damage("query", "another program");
  }
  expect_refusal("solitaire-db query --db \"it's $HOME\"", 3,
                 R"(solitaire-db build --db 'it'\''s /)");
}

TEST_F(Damage, ANewerFormatVersion) {
  forge_record(path("db"), Table::kManifest, 0, [](Bytes& manifest) { manifest[12] = 2; });
  expect_damage("info", "format version 2");
}

TEST_F(Damage, NonsenseUnderAValidChecksum) {
  const std::size_t number = index_of(SetFile(path("db")).key_of(corner).class_number());
  const auto fill = [](Bytes& payload) {
    std::fill(payload.begin() + 16, payload.end(), UINT8_MAX);
  };
  const auto shorten = [](Bytes& payload) { payload.pop_back(); };
  for (const auto& [table, record] :
       std::vector<std::pair<Table, std::size_t>>{{Table::kManifest, 0},
                                                  {Table::kKeys, 0},
                                                  {Table::kRepresentatives, 0},
                                                  {sets_table(2), number}}) {
    for (const auto change : {+fill, +shorten}) {
      write_file("db", whole);
      forge_record(path("db"), table, record, change);
      expect_damage("reach 1 1 1 2 2 2", "is damaged");
    }
  }
  write_file("db", whole);
  forge_set(path("db"), corner, 2,
            [](auto& keys) { keys.emplace_back(Orientation{0}, ClassNumber{200'000}); });
  expect_damage("reach 1 1 1 2 2 2", "contradict");
  expect_damage("verify --all", "contradict");
}

TEST_F(Damage, VerifyCatchesAPlantedKey) {
  const Key planted = SetFile(path("db")).key_of(far);
  forge_set(path("db"), corner, 2, [&](auto& keys) { keys.push_back(planted); });
  const std::string pair = "1 1 1 2 2 2\n3 5 4 4 4 5\n";
  ASSERT_EQ(output_of("solitaire-db query --moves 4", pair), "YES\n");
  for (const char* mode : {"-", "--seed 1", "--all"}) {
    const Outcome outcome = shell(std::string("solitaire-db verify ") + mode, pair);
    EXPECT_EQ(outcome.status, 1) << mode;
    EXPECT_THAT(outcome.out, HasSubstr("database: YES\nlive search: NO\n")) << mode;
  }
  EXPECT_THAT(shell("solitaire-db verify -", pair).out, HasSubstr(pair));
}

TEST_F(Damage, VerifyCatchesAMissingKeyAtEveryRadius) {
  for (const int radius : {0, 1, 2}) {
    write_file("db", whole);
    forge_set(path("db"), corner, radius, [](auto& keys) { keys.pop_back(); });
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
