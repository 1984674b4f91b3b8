// Reads the committed database as docs/format.md says, with none of the product's code but its list
// of LMDB entries; and then with the product.
#define XXH_INLINE_ALL
#include <xxhash.h>
#include <zstd.h>

#include <bitset>
#include <map>
#include <set>

#include "core/format/lmdb_file.hpp"
#include "solitaire/database.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/sandbox.hpp"
#include "verify/audit.hpp"

namespace solitaire::test {
namespace {

using Words = std::vector<std::uint64_t>;

std::uint64_t number_at(ByteSpan bytes, std::size_t offset, std::size_t size) {
  std::uint64_t number = 0;
  while (size-- > 0) number = number << 8 | bytes[offset + size];
  return number;
}

Words take_run(ByteSpan& rest, std::size_t count) {
  Words words(count);
  std::size_t next = count;
  for (std::size_t word = 0; word < count; ++word) {
    for (unsigned byte = 0; byte < 8; ++byte) {
      if ((rest[word] >> byte & 1) != 0) words[word] |= std::uint64_t{rest[next++]} << 8 * byte;
    }
  }
  rest = rest.subspan(next);
  return words;
}

// The numbers of the children of the words that have the given numbers.
Words children(const Words& numbers, const Words& words) {
  Words found;
  for (std::size_t index = 0; index < words.size(); ++index) {
    for (unsigned bit = 0; bit < 64; ++bit) {
      if (std::bitset<64>(words[index])[bit]) found.push_back(numbers[index] * 64 + bit);
    }
  }
  return found;
}

class Format : public testing::Test {
 protected:
  [[nodiscard]] ByteSpan record(std::uint64_t table, std::uint64_t number) const {
    ByteSpan block;
    for (const auto& entry : lmdb.entries()) {
      if (entry.key == (table << 32 | number / 512)) block = entry.value;
    }
    const std::size_t begin = number_at(block, number % 512 * 4, 4);
    const ByteSpan payload =
        block.first(number_at(block, number % 512 * 4 + 4, 4)).subspan(begin + 8);
    EXPECT_EQ(number_at(block, begin, 8),
              XXH3_64bits_withSeed(payload.data(), payload.size(), table << 32 | number));
    return payload;
  }

  [[nodiscard]] std::uint64_t element(std::uint64_t table, std::uint64_t index,
                                      std::size_t size) const {
    return number_at(record(table, index / 1024), index % 1024 * size, size);
  }

  [[nodiscard]] static Position image(Position position, std::uint64_t orientation) {
    std::vector<Square> squares = position.squares();
    for (auto& [row, column] : squares) {
      if ((orientation & 1) != 0) column = 5 - column;
      if ((orientation & 2) != 0) row = 5 - row;
      if ((orientation & 4) != 0) std::swap(row, column);
    }
    return Position(squares);
  }

  [[nodiscard]] std::set<Position> stored_set(std::uint64_t key, std::uint64_t radius) const {
    const ByteSpan frame = record(3 + radius, key / 8);
    const ByteSpan dictionary = record(0, radius);
    Bytes packed(ZSTD_getFrameContentSize(frame.data(), frame.size()));
    const std::shared_ptr<ZSTD_DCtx> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    EXPECT_EQ(ZSTD_decompress_usingDict(context.get(), packed.data(), packed.size(), frame.data(),
                                        frame.size(), dictionary.data(), dictionary.size()),
              packed.size());
    ByteSpan rest = packed;
    const Words branch_numbers = children({0, 1, 2, 3, 4, 5, 6, 7}, take_run(rest, 8));
    const Words branches = take_run(rest, branch_numbers.size());
    std::set<Position> positions;
    for (std::size_t index = 0; index < branches.size(); ++index) {
      const Words leaf_numbers = children({branch_numbers[index]}, {branches[index]});
      for (const auto bit : children(leaf_numbers, take_run(rest, leaf_numbers.size()))) {
        const auto representative = Position::from_bits(element(2, bit % (1 << 18), 8));
        positions.insert(image(image(representative, bit >> 18), key % 8));
      }
    }
    EXPECT_TRUE(rest.empty());
    return positions;
  }

  const Game game{4, 4, 3};
  const std::filesystem::path file = source_file("tests/data/format-1.lmdb");
  const LmdbReader lmdb{file};
};

TEST_F(Format, ManifestIsAsSpecified) {
  const ByteSpan manifest = record(15, 0);
  ASSERT_EQ(manifest.size(), 112);
  EXPECT_EQ(std::string(manifest.begin(), manifest.begin() + 12), "solitaire-db");
  Words fields;
  for (std::size_t offset = 12; offset < 36; offset += 4)
    fields.push_back(number_at(manifest, offset, 4));
  EXPECT_THAT(fields, ElementsAre(1, 4, 4, 3, 2, 77));
  std::uint64_t digest = 0;
  for (const auto& [key, value] : lmdb.entries()) {
    if (key >> 32 != 15) digest = XXH3_64bits_withSeed(value.data(), value.size(), digest);
  }
  EXPECT_EQ(number_at(manifest, 40, 8), digest);
  EXPECT_EQ(number_at(manifest, 48, 8), 77);
}

TEST_F(Format, SetsAreAsSpecified) {
  std::vector<Position> positions = Oracle(game).all_positions();
  std::sort(positions.begin(), positions.end());
  for (std::size_t rank = 0; rank < positions.size(); ++rank) {
    for (const int radius : {0, 1, 2}) {
      std::set<Position> expected;
      for (const auto& [near, moves] : Oracle(game).distances(positions[rank], radius)) {
        expected.insert(near);
      }
      ASSERT_EQ(stored_set(element(1, rank, 4), static_cast<std::uint64_t>(radius)), expected);
    }
  }
}

TEST_F(Format, VersionOneOpensWhole) {
  EXPECT_EQ(Database(file).game(), game);
  EXPECT_NO_THROW(audit_file(file, 1, [](double) {}));
}

}  // namespace
}  // namespace solitaire::test
