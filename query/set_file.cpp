#include "query/set_file.hpp"

#include "core/system/format_text.hpp"

namespace solitaire {
namespace {

static_assert(KeySet::slack(KeySet::kMaxBytes, kMaxBands) <= MappedFile::kSlack);

// Mapping this much of the file costs about as much as copying one set.
constexpr std::size_t kBytesPerCopy = 8192;

Manifest read_current_manifest(const RecordReader& records) {
  Manifest manifest = Manifest::read(records);
  if (const int version = manifest.info.format_version; version != kFormatVersion) {
    records.file().fail(format_text("has format version {}, and needs an upgrade", version),
                        DamagedDatabase::Cause::kOlderFormat);
  }
  return manifest;
}

}  // namespace

SetFile::SetFile(const std::filesystem::path& file)
    : records_(file),
      manifest_(read_current_manifest(records_)),
      orientations_(orientations(info().game).size()),
      ranking_(info().game),
      keys_(records_, Table::kKeys, manifest_.key_width(), info().game.position_count()),
      representatives_(records_, Table::kRepresentatives, manifest_.rank_width(),
                       manifest_.class_numbers),
      checked_places_(manifest_.class_numbers * sizeof(std::uint64_t)),
      copies_left_(static_cast<std::ptrdiff_t>(info().file_bytes / kBytesPerCopy)) {}

void SetFile::find_keys(std::span<const Position> positions, std::span<Key> keys) const {
  run_kernel([&] {
    const Game game = info().game;
    for (std::size_t index = 0; index < positions.size(); ++index) {
      if (!game.has(positions[index])) game.require(positions[index]);
      // The rank waits in the key's place.
      keys[index] = Key::from_code(ranking_.rank(positions[index]));
      keys_.prefetch(keys[index].code());
    }
    for (Key& key : keys) key = in_range(Key::from_code(keys_[key.code()]));
  });
}

Position SetFile::representative(ClassNumber number) const {
  const Rank stored = representatives_[index_of(number)];
  if (stored > info().game.position_count()) {
    records_.fail(Table::kRepresentatives, index_of(number) / kElementsPerRecord,
                  "holds a position of another game");
  }
  return stored == 0 ? Position() : ranking_.position(stored - 1);
}

Position SetFile::position_of(Key key) const {
  const Position position = representative(in_range(key).class_number());
  if (position == Position()) records_.file().fail("is damaged: a set holds a key of no position");
  return apply_symmetry(info().game, key.orientation(), position);
}

void SetFile::expect_sets(std::size_t count) const {
  if (is_copying() && copies_left_ < static_cast<std::ptrdiff_t>(count)) copies_left_ = 0;
}

KeySet SetFile::check_set(Key key, ByteSpan record) const {
  const std::size_t number = index_of(key.class_number());
  if (record.size() > KeySet::kMaxBytes) records_.fail(Table::kSets, number, "is too long");
  return {records_.check(Table::kSets, number, record), manifest_.bands()};
}

std::atomic_ref<std::uint64_t> SetFile::checked_place(Key key) const {
  return std::atomic_ref(
      reinterpret_cast<std::uint64_t*>(checked_places_.data())[index_of(key.class_number())]);
}

void SetFile::find_sets(std::span<const Key> keys, std::span<OrientedSet> sets,
                        Bytes& copies) const {
  if (is_copying()) {
    copies_left_ -= std::ssize(keys);
    if (copy_sets(keys, sets, copies)) return;
    copies_left_ = 0;
  }
  constexpr std::size_t kPlaceUnit = KeySet::kMaxBytes + 1;
  const std::uint8_t* const start = records_.file().map().bytes().data();
  const std::size_t bands = manifest_.bands();
  std::vector<std::size_t> unchecked;
  for (std::size_t index = 0; index < keys.size(); ++index) {
    const std::uint64_t place = checked_place(keys[index]).load(std::memory_order_relaxed);
    sets[index] = {KeySet({start + place / kPlaceUnit, place % kPlaceUnit}, bands),
                   keys[index].orientation()};
    if (place == 0) unchecked.push_back(index);
  }
  // Short loops let many cache misses overlap.
  std::vector<ByteSpan> records(unchecked.size());
  std::ranges::transform(unchecked, records.begin(),
                         [&](auto index) { return locate(keys[index]); });
  for (const ByteSpan record : records) prefetch_ends(record);
  const auto prepare = [&](std::size_t next) { prefetch_whole(records[next]); };
  for_each_prepared(unchecked.size(), 8, prepare, [&](std::size_t next) {
    const std::size_t index = unchecked[next];
    sets[index].keys = check_set(keys[index], records[next]);
    const ByteSpan set = sets[index].keys.bytes();
    checked_place(keys[index])
        .store(static_cast<std::size_t>(set.data() - start) * kPlaceUnit + set.size(),
               std::memory_order_relaxed);
  });
}

bool SetFile::copy_sets(std::span<const Key> keys, std::span<OrientedSet> sets,
                        Bytes& copies) const {
  std::vector<ByteSpan> records;
  std::size_t bytes = 0;
  std::size_t longest = 0;
  for (const Key key : keys) {
    bytes += records.emplace_back(locate(key)).size();
    longest = std::max(longest, records.back().size());
  }
  if (longest > KeySet::kMaxBytes) return false;
  bytes += KeySet::slack(longest, manifest_.bands());
  if (copies.size() < bytes) copies.resize(bytes + bytes / 8);
  std::uint8_t* next = copies.data();
  for (std::size_t index = 0; index < keys.size(); next += records[index++].size()) {
    if (!records_.file().map().copy_if_cached(records[index], next)) return false;
    sets[index] = {check_set(keys[index], {next, records[index].size()}),
                   keys[index].orientation()};
  }
  return true;
}

}  // namespace solitaire
