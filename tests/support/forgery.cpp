#include "tests/support/forgery.hpp"

#include <gtest/gtest.h>
#include <lmdb.h>

#include <fstream>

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

std::shared_ptr<MDB_env> open_lmdb(const std::filesystem::path& file, unsigned flags) {
  MDB_env* environment = nullptr;
  mdb_env_create(&environment);
  mdb_env_set_mapsize(environment, 1UZ << 26);
  EXPECT_EQ(mdb_env_open(environment, file.c_str(), MDB_NOSUBDIR | MDB_NOLOCK | flags, 0666), 0);
  return {environment, mdb_env_close};
}

}  // namespace

LmdbEntries list_with_liblmdb(const std::filesystem::path& file) {
  const auto environment = open_lmdb(file, MDB_RDONLY);
  MDB_txn* transaction = nullptr;
  MDB_dbi database = 0;
  MDB_cursor* cursor = nullptr;
  mdb_txn_begin(environment.get(), nullptr, MDB_RDONLY, &transaction);
  mdb_dbi_open(transaction, nullptr, 0, &database);
  mdb_cursor_open(transaction, database, &cursor);
  LmdbEntries entries;
  for (MDB_val key, value; mdb_cursor_get(cursor, &key, &value, MDB_NEXT) == 0;) {
    entries[__builtin_bswap64(load<std::uint64_t>(key.mv_data))].assign(
        static_cast<const char*>(value.mv_data), value.mv_size);
  }
  mdb_cursor_close(cursor);
  mdb_txn_abort(transaction);
  return entries;
}

void put_with_liblmdb(const std::filesystem::path& file, std::uint64_t key, std::string value) {
  const auto environment = open_lmdb(file, MDB_NOSYNC);
  MDB_txn* transaction = nullptr;
  MDB_dbi database = 0;
  mdb_txn_begin(environment.get(), nullptr, 0, &transaction);
  mdb_dbi_open(transaction, nullptr, 0, &database);
  std::uint64_t big_endian = __builtin_bswap64(key);
  MDB_val stored_key{sizeof big_endian, &big_endian};
  MDB_val stored_value{value.size(), value.data()};
  EXPECT_EQ(mdb_put(transaction, database, &stored_key, &stored_value, 0), 0);
  EXPECT_EQ(mdb_txn_commit(transaction), 0);
}

void write_empty_lmdb(const std::filesystem::path& file, std::size_t page_bytes) {
  constexpr std::size_t kPageSizeOffset = 40;
  std::filesystem::remove(file);
  open_lmdb(file, MDB_NOSYNC);
  std::string meta(page_bytes, '\0');
  std::ifstream(file).read(meta.data(), 4096);
  store(&meta[kPageSizeOffset], static_cast<std::uint32_t>(page_bytes));
  // The two meta pages differ only in their first byte, the page number.
  std::ofstream(file) << meta << '\1' << meta.substr(1);
}

void compact(const std::filesystem::path& file) {
  const auto environment = open_lmdb(file, MDB_RDONLY);
  std::filesystem::remove(file);
  EXPECT_EQ(mdb_env_copy2(environment.get(), file.c_str(), MDB_CP_COMPACT), 0);
}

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
