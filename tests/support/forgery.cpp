#include "tests/support/forgery.hpp"

#include "query/patterns.hpp"
#include "query/set_file.hpp"

namespace solitaire::test {
namespace {

using Tables = std::map<Table, std::vector<Bytes>>;

void forge(const std::filesystem::path& file, const std::function<void(Tables&)>& change) {
  const RecordReader reader(file);
  Tables tables;
  for (const Table table : {Table::kKeys, Table::kRepresentatives, Table::kSets, Table::kPatterns,
                            Table::kStandardSets, Table::kManifest}) {
    for (std::size_t number = 0; number < reader.count(table); ++number) {
      const ByteSpan payload =
          reader.locate(table, number).empty() ? ByteSpan() : reader.read(table, number);
      tables[table].emplace_back(payload.begin(), payload.end());
    }
  }
  change(tables);
  std::filesystem::remove(file);
  RecordWriter writer(file);
  for (auto& [table, payloads] : tables) {
    constexpr std::size_t kDigestOffset = 40;
    if (table == Table::kManifest) store(&payloads[0][kDigestOffset], writer.end_tables());
    for (const Bytes& payload : payloads) writer.add(table, payload);
  }
  writer.end_tables();
}

}  // namespace

void add_set(SetGroup& group, const Depths& depths, int radius) {
  if (group.patterns.empty()) group.patterns.emplace_back();
  std::map<std::uint32_t, PatternNumber> numbers;
  for (int moves = 0; moves <= radius; ++moves) {
    std::map<std::uint32_t, Bits256> cells;
    for (const auto& [code, depth] : depths) {
      if (depth <= moves) cells[code / 256][code / 64 % 4] |= bit_at(code % 64);
    }
    for (const auto& [cell, keys] : cells) {
      group.patterns.push_back({keys, numbers[cell]});
      numbers[cell] = static_cast<PatternNumber>(group.patterns.size() - 1);
    }
  }
  CellList& set = group.sets.emplace_back();
  for (const auto& [cell, number] : numbers) {
    set.cells.push_back(cell);
    set.patterns.push_back(number);
  }
}

void forge_record(const std::filesystem::path& file, Table table, std::size_t number,
                  const std::function<void(Bytes&)>& change) {
  forge(file, [&](Tables& tables) { change(tables[table].at(number)); });
}

void forge_set(const std::filesystem::path& file, Position position,
               const std::function<void(Depths&)>& change) {
  const SetFile sets(file);
  const int radius = sets.info().radius;
  const Key centre = sets.key_of(position);
  const std::size_t number = index_of(centre.class_number());
  PatternCache cache(sets.records(), 0);
  const KeySet old(sets.records().read(Table::kSets, number), sets.manifest().bands());
  Depths seen;
  for (int moves = 0; moves <= radius; ++moves) {
    for (const Key key : PatternReader(cache).keys(old.decode(), radius - moves)) {
      seen.emplace(KeySymmetry(centre.orientation())(key).code(), moves);
    }
  }
  change(seen);
  Depths stored;
  for (const auto& [code, depth] : seen) {
    stored[KeySymmetry(inverse(centre.orientation()))(Key::from_code(code)).code()] = depth;
  }
  forge(file, [&](Tables& tables) {
    std::vector<Bytes>& frames = tables[Table::kPatterns];
    SetGroup group;
    group.patterns.resize(frames.size() * kPatternsPerFrame);
    add_set(group, stored, radius);
    tables[Table::kSets][number] = encode_set(old.bands(), group.sets[0]);
    while (frames.size() * kPatternsPerFrame < group.patterns.size()) {
      Frame frame{};
      for (std::size_t place = 0; place < kPatternsPerFrame; ++place) {
        const std::size_t index = frames.size() * kPatternsPerFrame + place;
        if (index >= group.patterns.size()) break;
        frame.keys[place] = group.patterns[index].keys;
        frame.inner[place] = group.patterns[index].inner;
      }
      frames.push_back(FrameCompressor().compress(frame));
    }
  });
}

}  // namespace solitaire::test
