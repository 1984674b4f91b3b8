// Reads the committed database as docs/format.md says, with LMDB, zstd and xxHash but none of the
// product's code; and then with the product.
#define XXH_INLINE_ALL
#include <lmdb.h>
#include <xxhash.h>
#include <zstd.h>

#include <map>

#include "core/format/records.hpp"
#include "solitaire/database.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/sandbox.hpp"
#include "verify/audit.hpp"

namespace solitaire::test {
namespace {

using Words = std::vector<std::uint64_t>;
using Depths = std::map<Position, int>;

std::uint64_t bits_at(const std::string& bytes, std::size_t first, std::size_t count) {
  std::uint64_t number = 0;
  for (std::size_t bit = first + count; bit-- > first;) {
    number = number << 1 | (static_cast<std::uint8_t>(bytes.at(bit / 8)) >> bit % 8 & 1U);
  }
  return number;
}

std::uint64_t number_at(const std::string& bytes, std::size_t offset, std::size_t size) {
  return bits_at(bytes, 8 * offset, 8 * size);
}

Words set_bits(std::uint64_t word) {
  Words found;
  for (unsigned bit = 0; bit < 64; ++bit) {
    if ((word >> bit & 1) != 0) found.push_back(bit);
  }
  return found;
}

std::size_t bits_needed(std::uint64_t number) { return set_bits(number).back() + 1; }

std::map<std::uint64_t, std::string> lmdb_entries(const std::filesystem::path& file) {
  MDB_env* environment = nullptr;
  MDB_txn* transaction = nullptr;
  MDB_dbi database = 0;
  MDB_cursor* cursor = nullptr;
  mdb_env_create(&environment);
  EXPECT_EQ(mdb_env_open(environment, file.c_str(), MDB_NOSUBDIR | MDB_RDONLY | MDB_NOLOCK, 0), 0);
  mdb_txn_begin(environment, nullptr, MDB_RDONLY, &transaction);
  mdb_dbi_open(transaction, nullptr, 0, &database);
  mdb_cursor_open(transaction, database, &cursor);
  std::map<std::uint64_t, std::string> entries;
  for (MDB_val key, value; mdb_cursor_get(cursor, &key, &value, MDB_NEXT) == 0;) {
    const std::string big_endian(static_cast<const char*>(key.mv_data), key.mv_size);
    entries[number_at({big_endian.rbegin(), big_endian.rend()}, 0, 8)].assign(
        static_cast<const char*>(value.mv_data), value.mv_size);
  }
  mdb_cursor_close(cursor);
  mdb_txn_abort(transaction);
  mdb_env_close(environment);
  return entries;
}

class Format : public Sandbox {
 protected:
  Format() { std::sort(by_rank.begin(), by_rank.end()); }

  [[nodiscard]] std::string record(std::uint64_t table, std::uint64_t number) const {
    const std::string& block = entries.at(table << 32 | number / 4096);
    const std::size_t begin = number_at(block, number % 4096 * 4, 4);
    std::string payload =
        block.substr(0, number_at(block, number % 4096 * 4 + 4, 4)).substr(begin + 8);
    EXPECT_EQ(number_at(block, begin, 8),
              XXH3_64bits_withSeed(payload.data(), payload.size(), table << 32 | number));
    return payload;
  }

  [[nodiscard]] std::uint64_t element(std::uint64_t table, std::uint64_t index,
                                      std::size_t width) const {
    return bits_at(record(table, index / 512), index % 512 * width, width);
  }

  [[nodiscard]] std::uint64_t bands() const {
    return (number_at(record(15, 0), 36, 4) + 0x1FFFF) >> 17;
  }
  static std::uint64_t class_of(std::uint64_t key) { return (key >> 20 << 17) + key % (1 << 17); }
  static std::uint64_t orientation_of(std::uint64_t key) { return key >> 17 & 7; }

  [[nodiscard]] static Position image(Position position, std::uint64_t orientation) {
    std::vector<Square> squares = position.squares();
    for (auto& [row, column] : squares) {
      if ((orientation & 1) != 0) column = 5 - column;
      if ((orientation & 2) != 0) row = 5 - row;
      if ((orientation & 4) != 0) std::swap(row, column);
    }
    return Position(squares);
  }

  void add_cell(std::uint64_t cell, std::uint64_t pattern, Depths& depths) const {
    for (int depth = 2; pattern != 0; --depth) {
      const std::string frame = record(4, pattern / 8);
      std::string content(288, 0);
      EXPECT_EQ(ZSTD_decompress(content.data(), 288, frame.data(), frame.size()), 288);
      for (std::uint64_t bit = 0; bit < 256; ++bit) {
        if (bits_at(content, pattern % 8 * 256 + bit, 1) == 0) continue;
        const std::uint64_t key = cell * 256 + bit;
        const std::uint64_t rank = element(2, class_of(key), bits_needed(by_rank.size())) - 1;
        depths[image(by_rank.at(rank), orientation_of(key))] = depth;
      }
      pattern = number_at(content, 256 + pattern % 8 * 4, 4);
    }
  }

  [[nodiscard]] Depths stored_set(std::uint64_t number) const {
    const std::string set = record(3, number);
    const std::size_t entry_bytes = set.size() < 2048 ? 3 : 4;
    std::size_t next_entry = 8 * bands();
    Depths depths;
    for (std::uint64_t word = 0; word < 64 * bands(); ++word) {
      if (bits_at(set, word, 1) == 0) continue;
      const std::uint64_t entry = number_at(set, next_entry, entry_bytes);
      next_entry += entry_bytes;
      std::size_t offset = entry >> 13;
      std::uint64_t cells = 0;
      for (const auto byte : set_bits(entry & 0xFF))
        cells |= number_at(set, offset++, 1) << 8 * byte;
      const std::size_t width = entry >> 8 & 31;
      std::size_t index = 0;
      for (const auto cell : set_bits(cells)) {
        add_cell(word * 64 + cell, bits_at(set, 8 * offset + width * index++, width), depths);
      }
    }
    return depths;
  }

  const Game game{4, 4, 3};
  const std::filesystem::path file = source_file("tests/data/format-2.lmdb");
  const std::map<std::uint64_t, std::string> entries = lmdb_entries(file);
  std::vector<Position> by_rank = Oracle(game).all_positions();
};

TEST_F(Format, LabelAndManifestAreAsSpecified) {
  EXPECT_THAT(entries.at(0), StartsWith("solitaire-db database"));
  const std::string manifest = record(15, 0);
  ASSERT_EQ(manifest.size(), 112);
  EXPECT_THAT(manifest, StartsWith("solitaire-db"));
  Words fields;
  for (std::size_t offset = 12; offset < 36; offset += 4)
    fields.push_back(number_at(manifest, offset, 4));
  EXPECT_THAT(fields, ElementsAre(2, 4, 4, 3, 2, 77));
  std::uint64_t digest = 0;
  for (const auto& [key, value] : entries) {
    if (key != 0 && key >> 32 != 15)
      digest += XXH3_64bits_withSeed(value.data(), value.size(), key);
  }
  EXPECT_EQ(number_at(manifest, 40, 8), digest);
  EXPECT_EQ(number_at(manifest, 48, 8), 77);
}

TEST_F(Format, SetsAreAsSpecified) {
  for (std::size_t rank = 0; rank < by_rank.size(); ++rank) {
    const std::uint64_t key = element(1, rank, bits_needed((bands() << 20) - 1));
    Depths found;
    for (const auto& [position, depth] : stored_set(class_of(key))) {
      found[image(position, orientation_of(key))] = depth;
    }
    ASSERT_EQ(found, Oracle(game).distances(by_rank[rank], 2));
  }
}

TEST_F(Format, VersionTwoOpensWhole) {
  EXPECT_EQ(Database(file).game(), game);
  EXPECT_NO_THROW(audit_file(file, 1, [](double) {}));
}

TEST_F(Format, TheReaderListsWhatLmdbDoesInADeepTree) {
  {
    LmdbWriter writer(path("db"));
    for (std::uint64_t key = 0; key < 700; ++key) {
      writer.put(key * 389 % 700, Bytes(key * 7, static_cast<std::uint8_t>(key)));
    }
  }
  const LmdbReader reader(path("db"));
  std::map<std::uint64_t, std::string> listed;
  for (const auto& [key, value] : reader.entries()) listed[key].assign(value.begin(), value.end());
  EXPECT_EQ(listed.size(), 700);
  EXPECT_TRUE(listed == lmdb_entries(path("db")));
}

}  // namespace
}  // namespace solitaire::test
