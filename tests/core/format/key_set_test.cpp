#include "core/format/key_set.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "core/format/compression.hpp"
#include "query/intersect.hpp"
#include "tests/support/forgery.hpp"
#include "verify/random.hpp"

namespace solitaire::test {
namespace {

constexpr std::size_t kClassNumbers = 600'000;  // Three roots a sector.
constexpr TrieShape kShape(kClassNumbers);

// Clumps of any size and density, often in the same few places.
std::vector<Key> random_keys(Random& random) {
  std::vector<Key> keys;
  for (std::size_t clumps = random.below(8); clumps > 0; --clumps) {
    const std::size_t spread = std::size_t{1} << random.below(15);
    const std::size_t first = random.below(4) * (kClassNumbers - spread) / 3;
    const auto orientation = static_cast<Orientation>(random.below(kOrientations));
    for (std::size_t count = random.below(std::size_t{1} << random.below(11)); count > 0; --count) {
      keys.emplace_back(orientation, static_cast<ClassNumber>(first + random.below(spread)));
    }
  }
  return keys;
}

// In memory of the exact size, so that the address sanitizer sees any read past it.
Bytes unpacked(const Bytes& packed) {
  Bytes padded(packed.size() + KeySet::kSlack, UINT8_MAX);
  std::copy(packed.begin(), packed.end(), padded.begin());
  Bytes buffer;
  const ByteSpan decoded = KeySet::unpack(kShape, ByteSpan(padded).first(packed.size()), buffer);
  return {decoded.begin(), decoded.end()};
}

std::vector<Key> keys_in(const Bytes& decoded) {
  std::vector<Key> keys;
  KeySet(decoded.data()).for_each(kShape, [&](Key key) { keys.push_back(key); });
  return keys;
}

TEST(KeySet, ComesBackSortedAndWhole) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed, 0);
    std::vector<Key> keys = random_keys(random);
    const Bytes decoded = unpacked(pack(kShape, keys));
    ASSERT_FALSE(decoded.empty());
    std::ranges::sort(keys, {},
                      [](Key key) { return std::pair(key.orientation(), key.class_number()); });
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    ASSERT_EQ(keys_in(decoded), keys) << "seed " << seed;
  }
}

TEST(KeySet, IntersectsAsStdSetDoesInEveryOrientation) {
  int meetings = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random(seed, 1);
    const std::array keys{random_keys(random), random_keys(random)};
    const std::array decoded{unpacked(pack(kShape, keys[0])), unpacked(pack(kShape, keys[1]))};
    std::vector<SetPair> pairs;
    for (const Orientation second : orientations(Game())) {
      pairs.push_back({{KeySet(decoded[0].data()), random.pick(orientations(Game()))},
                       {KeySet(decoded[1].data()), second}});
    }
    std::vector<Key> found(pairs.size());
    intersect(kShape, pairs, found);
    for (std::size_t index = 0; index < pairs.size(); ++index) {
      std::set<std::uint32_t> first;
      std::set<std::uint32_t> common;
      for (const Key key : keys[0])
        first.insert(KeySymmetry(pairs[index].first.orientation)(key).code());
      for (const Key key : keys[1]) {
        const std::uint32_t code = KeySymmetry(pairs[index].second.orientation)(key).code();
        if (first.contains(code)) common.insert(code);
      }
      meetings += common.empty() ? 0 : 1;
      ASSERT_TRUE(common.empty() ? found[index] == Key::none()
                                 : common.contains(found[index].code()))
          << "seed " << seed;
    }
  }
  EXPECT_GT(meetings, 50);
  EXPECT_LT(meetings, 750);
}

TEST(KeySet, RefusesAnyOtherLength) {
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    Random random(seed, 2);
    Bytes packed = pack(kShape, random_keys(random));
    packed.push_back(1);
    EXPECT_TRUE(unpacked(packed).empty());
    packed.resize(random.below(packed.size() - 1));
    EXPECT_TRUE(unpacked(packed).empty());
  }
}

TEST(KeySet, StaysInBoundsWhateverItsBytes) {
  int accepted = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed, 3);
    Bytes packed = pack(kShape, random_keys(random));
    packed[random.below(packed.size())] = static_cast<std::uint8_t>(random.below(256));
    const Bytes decoded = unpacked(packed);
    if (decoded.empty()) continue;
    ++accepted;
    EXPECT_LE(keys_in(decoded).size(), 8 * packed.size());
  }
  EXPECT_GT(accepted, 0);
  EXPECT_LT(accepted, 300);
}

TEST(Compression, RoundTripsAndKeepsToTheLimit) {
  Random random(1, 4);
  const std::vector<Bytes> samples{pack(kShape, random_keys(random)), Bytes(5000, 7)};
  for (const Favour favour : {Favour::kSize, Favour::kDecodingSpeed}) {
    const Bytes dictionary = make_dictionary(samples, favour);
    Compressor compressor(dictionary, favour);
    const Decompressor decompressor(dictionary);
    for (const Bytes& data : samples) {
      Bytes buffer;
      const ByteSpan frame = compressor.compress(data);
      EXPECT_LT(frame.size(), data.size() + 16);
      EXPECT_TRUE(std::ranges::equal(
          decompressor.decompress(frame, data.size(), 0, buffer).value_or(ByteSpan()), data));
      EXPECT_FALSE(decompressor.decompress(frame, data.size() - 1, 0, buffer));
      EXPECT_FALSE(decompressor.decompress(frame.first(frame.size() - 1), data.size(), 0, buffer));
      EXPECT_FALSE(decompressor.decompress({}, data.size(), 0, buffer));
    }
  }
}

}  // namespace
}  // namespace solitaire::test
