// Reads the committed database as docs/format.md says, with LMDB, zstd and xxHash but none of the
// product's code. Then compares the product's reader with liblmdb.
#define XXH_INLINE_ALL
#include <xxhash.h>
#include <zstd.h>

#include <map>

#include "builder/builder.hpp"
#include "solitaire/database.hpp"
#include "tests/support/forgery.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/sandbox.hpp"
#include "verify/audit.hpp"

namespace solitaire::test {
namespace {

using Words = std::vector<std::uint64_t>;
using Distances = std::map<Position, int>;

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

class Format : public Sandbox {
 protected:
  Format() { std::ranges::sort(by_rank); }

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

  void add_cell(std::uint64_t cell, std::uint64_t pattern, Distances& depths) const {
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

  [[nodiscard]] Distances stored_set(std::uint64_t number) const {
    const std::string set = record(3, number);
    const std::size_t entry_bytes = set.size() < 2048 ? 3 : 4;
    std::size_t next_entry = 8 * bands();
    Distances depths;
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
  const LmdbEntries entries = list_with_liblmdb(file);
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
    Distances found;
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

// Checks the file as it is, and again after compacting it.
void expect_the_entries_of_liblmdb(const std::filesystem::path& file) {
  const LmdbEntries expected = list_with_liblmdb(file);
  EXPECT_GT(expected.size(), 5);
  for (const bool compacted : {false, true}) {
    if (compacted) compact(file);
    const LmdbReader reader(file);
    std::vector<LmdbEntries::value_type> listed;
    for (const auto& [key, value] : reader.entries()) {
      listed.emplace_back(key, std::string(value.begin(), value.end()));
    }
    EXPECT_TRUE(std::ranges::equal(listed, expected)) << "compacted: " << compacted;
    EXPECT_TRUE(list_with_liblmdb(file) == expected);
  }
}

TEST_F(Format, TheReaderListsWhatLiblmdbDoesInADatabase) {
  for (const std::size_t page_bytes : kPageSizes) {
    SCOPED_TRACE(page_bytes);
    write_empty_lmdb(path("db"), page_bytes);
    write_database(path("db"), {.game = {5, 5, 4}, .radius = 2});
    EXPECT_EQ(number_at(read_file(path("db")), 2 * page_bytes, 8), 2) << "page 2 is elsewhere";
    expect_the_entries_of_liblmdb(path("db"));
    EXPECT_NO_THROW(audit_file(path("db"), 1, [](double) {}));
  }
}

TEST_F(Format, TheReaderListsWhatLiblmdbDoesInADeepTree) {
  for (const std::size_t page_bytes : kPageSizes) {
    SCOPED_TRACE(page_bytes);
    write_empty_lmdb(path("db"), page_bytes);
    for (std::uint64_t step = 0; step < 1000; ++step) {
      // Most values fill much of a leaf, so that the tree gets deep. The rest have every size.
      const std::size_t size = step % 10 == 0 ? step * 70 : page_bytes * 2 / 5;
      put_with_liblmdb(path("db"), step * 389 % 1000, std::string(size, static_cast<char>(step)));
    }
    expect_the_entries_of_liblmdb(path("db"));
  }
}

}  // namespace
}  // namespace solitaire::test
