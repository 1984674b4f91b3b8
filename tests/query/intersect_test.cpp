#include "query/intersect.hpp"

#include "builder/set_writer.hpp"
#include "generate/random.hpp"
#include "tests/support/forgery.hpp"
#include "tests/support/sandbox.hpp"

namespace solitaire::test {
namespace {

using Intersection = Sandbox;

constexpr std::size_t kBands = 3;
constexpr int kRadius = 3;
constexpr std::size_t kSets = 24;

// Clumps of any size and density, often in the same few places.
Depths random_set(Random& random) {
  Depths depths;
  for (std::size_t clumps = 1 + random.below(8); clumps > 0; --clumps) {
    const std::size_t spread = bit_at(random.below(17));
    const std::size_t first = random.below(4) * (kBands * kKeysPerSector - spread) / 3;
    const auto orientation = static_cast<Orientation>(random.below(kOrientations));
    for (std::size_t count = 1 + random.below(bit_at(random.below(10))); count > 0; --count) {
      const Key key(orientation, static_cast<ClassNumber>(first + random.below(spread)));
      depths[key.code()] = random.between(0, kRadius);
    }
  }
  return depths;
}

// The fewest moves that Meeting's way of sharing them allows, through each common key.
Depths meetings_of(const Depths& first, Orientation first_seen, const Depths& second,
                   Orientation second_seen) {
  const KeySymmetry across(compose(inverse(second_seen), first_seen));
  Depths moves;
  for (const auto& [code, depth] : first) {
    const auto other = second.find(across(Key::from_code(code)).code());
    if (other != second.end()) moves[code] = depth > 0 ? depth + kRadius : other->second;
  }
  return moves;
}

TEST_F(Intersection, AgreesWithMapsInEveryOrientation) {
  Random random(1, 0);
  std::vector<Depths> models;
  {
    SetGroup group;
    while (models.size() < kSets) add_set(group, models.emplace_back(random_set(random)), kRadius);
    RecordWriter records(path("db"));
    SetWriter writer(records, kBands, PatternTable(), SIZE_MAX);
    writer.write(group);
    writer.finish();
    records.end_tables();
  }
  const RecordReader records(path("db"));
  std::vector<OrientedSet> firsts;
  std::vector<OrientedSet> seconds;
  const auto turned = [&](std::size_t number) -> OrientedSet {
    return {KeySet(records.read(Table::kSets, number), kBands), random.pick(orientations(Game()))};
  };
  for (std::size_t pair = 0; pair < kSets * kSets; ++pair) {
    firsts.push_back(turned(pair / kSets));
    seconds.push_back(turned(pair % kSets));
  }
  PatternCache cache(records, 20'000);
  PatternReader patterns(cache);
  std::vector<Meeting> found(kSets * kSets);
  Intersector intersector(patterns);
  intersector.run({firsts, seconds, kRadius, kRadius}, 2 * kRadius,
                  Intersector::Goal::kAllShortestMeetings, found);

  std::map<int, int> counts;
  for (std::size_t pair = 0; pair < found.size(); ++pair) {
    const Depths meetings = meetings_of(models[pair / kSets], firsts[pair].orientation,
                                        models[pair % kSets], seconds[pair].orientation);
    int fewest = 2 * kRadius + 1;
    for (const auto& [code, moves] : meetings) fewest = std::min(fewest, moves);
    ASSERT_EQ(found[pair].moves, fewest) << "pair " << pair;
    ASSERT_TRUE(meetings.empty() || meetings.at(found[pair].key.code()) == fewest);
    if (fewest > 0 && !meetings.empty()) {
      std::vector<Key> keys;
      for (const auto& [code, moves] : meetings) {
        if (moves == fewest) keys.push_back(Key::from_code(code));
      }
      ASSERT_TRUE(std::ranges::is_permutation(keys, intersector.all_keys(pair))) << "pair " << pair;
    }
    ++counts[fewest];
  }
  EXPECT_GE(counts.size(), 6);
}

}  // namespace
}  // namespace solitaire::test
