#include "core/format/key_set.hpp"

#include <gtest/gtest.h>
#include <sys/mman.h>

#include <map>
#include <set>

#include "core/system/files.hpp"
#include "generate/random.hpp"

namespace solitaire::test {
namespace {

constexpr std::size_t kBands = 40;
constexpr std::size_t kCells = kBands * kKeysPerBand / kKeysPerCell;

// Clumps of cells of any size and density, with numbers of any width.
CellList random_cells(Random& random, std::size_t size_bits) {
  std::map<std::uint32_t, PatternNumber> cells;
  for (std::size_t clumps = 1 + random.below(8); clumps > 0; --clumps) {
    const std::size_t spread = bit_at(random.below(size_bits));
    const std::size_t first = random.below(kCells - spread);
    const std::size_t numbers = bit_at(1 + random.below(31)) - 1;
    for (std::size_t count = 1 + random.below(spread); count > 0; --count) {
      cells[static_cast<std::uint32_t>(first + random.below(spread))] =
          static_cast<PatternNumber>(1 + random.below(numbers));
    }
  }
  CellList set;
  for (const auto& [cell, number] : cells) {
    set.cells.push_back(cell);
    set.patterns.push_back(number);
  }
  return set;
}

// A copy of a set whose slack ends at memory that cannot be read, so that reading past it crashes.
class FencedSet {
 public:
  FencedSet(const Bytes& bytes, std::size_t bands) {
    std::uint8_t* const fence = memory_.data() + kRoom;
    EXPECT_EQ(::mprotect(fence, kRoom, PROT_NONE), 0);
    std::uint8_t* const start = fence - KeySet::slack(bytes.size(), bands) - bytes.size();
    std::fill(std::ranges::copy(bytes, start).out, fence, UINT8_MAX);
    set_ = KeySet({start, bytes.size()}, bands);
  }

  [[nodiscard]] const KeySet& get() const { return set_; }

 private:
  static constexpr std::size_t kRoom = std::size_t{2} << 20;

  LazyMemory memory_{2 * kRoom};
  KeySet set_;
};

void expect_round_trip(const CellList& cells, std::set<std::size_t>& entry_sizes) {
  const Bytes bytes = encode_set(kBands, cells);
  const FencedSet fenced(bytes, kBands);
  const KeySet& set = fenced.get();
  entry_sizes.insert(KeySet::entry_bytes(bytes.size()));
  EXPECT_EQ(set.decode().cells, cells.cells);
  EXPECT_EQ(set.decode().patterns, cells.patterns);
  for (std::size_t index = 0; index < cells.cells.size(); ++index) {
    const std::size_t cell = cells.cells[index];
    ASSERT_EQ(set.pattern_at(Key::from_code(cell * kKeysPerCell + 7)), cells.patterns[index]);
    if (cell > 0 && (index == 0 || cells.cells[index - 1] != cell - 1)) {
      ASSERT_EQ(set.pattern_at(Key::from_code(cell * kKeysPerCell - 1)), 0);
    }
  }
}

TEST(KeySet, ComesBackWholeWithEntriesOfEverySize) {
  std::set<std::size_t> entry_sizes;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed, 0);
    expect_round_trip(random_cells(random, 12), entry_sizes);
  }
  CellList full;
  for (std::uint32_t cell = 0; cell < kCells; cell += 2) {
    full.cells.push_back(cell);
    full.patterns.push_back(INT32_MAX - cell);
  }
  expect_round_trip(full, entry_sizes);
  EXPECT_EQ(entry_sizes, (std::set<std::size_t>{3, 4}));
}

TEST(KeySet, StaysInBoundsWhateverItsBytes) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random(seed, 1);
    // Bytes of 255 give the most entries and the widest numbers, and the largest offsets when the
    // size is a power of two.
    Bytes bytes(random.coin() ? bit_at(random.below(13)) : 1 + random.below(3000), UINT8_MAX);
    if (random.coin()) {
      for (auto& byte : bytes) byte = static_cast<std::uint8_t>(random.below(256));
    }
    const FencedSet fenced(bytes, 1 + random.below(3));
    const CellList cells = fenced.get().decode();
    for (std::size_t index = 0; index < cells.cells.size(); ++index) {
      const Key key = Key::from_code(cells.cells[index] * kKeysPerCell);
      ASSERT_EQ(fenced.get().pattern_at(key), cells.patterns[index]) << "seed " << seed;
    }
  }
}

TEST(Frame, ComesBackWholeAndNothingElsePassesForOne) {
  Frame frame{};
  frame.keys[3] = {1, 0, UINT64_MAX, 5};
  frame.inner[7] = 9;
  Bytes compressed = FrameCompressor().compress(frame);
  EXPECT_LT(compressed.size(), sizeof frame / 2);
  FrameDecompressor decompressor;
  Frame decoded{};
  ASSERT_TRUE(decompressor.decompress(compressed, decoded));
  EXPECT_TRUE(decoded.keys == frame.keys && decoded.inner == frame.inner);
  EXPECT_FALSE(decompressor.decompress({}, decoded));
  EXPECT_FALSE(decompressor.decompress(ByteSpan(compressed).first(compressed.size() - 1), decoded));
  const Bytes once = compressed;
  compressed.insert(compressed.end(), once.begin(), once.end());
  EXPECT_FALSE(decompressor.decompress(compressed, decoded));
}

}  // namespace
}  // namespace solitaire::test
