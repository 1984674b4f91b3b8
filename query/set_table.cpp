#include "query/set_table.hpp"

#include <algorithm>

namespace solitaire {
namespace {

static_assert(KeySet::slack(KeySet::kMaxBytes, kMaxBands) <= MappedFile::kSlack);

// The page faults for this much of the file cost about as much as copying one set.
constexpr std::size_t kBytesPerCopy = 8192;

// A set is prefetched this many sets before its checksum is computed.
constexpr std::size_t kSetsAhead = 8;

}  // namespace

SetTable::SetTable(const RecordReader& records, const Manifest& manifest, Table table, int radius)
    : records_(records),
      table_(table),
      radius_(radius),
      bands_(manifest.bands()),
      checked_places_(manifest.class_numbers * sizeof(std::uint64_t)),
      copies_left_(static_cast<std::ptrdiff_t>(manifest.info.file_bytes / kBytesPerCopy)) {}

ByteSpan SetTable::locate(ClassNumber number) const {
  return records_.locate(table_, index_of(number));
}

KeySet SetTable::check(ClassNumber number, ByteSpan record) const {
  const ByteSpan payload = records_.check(table_, index_of(number), record);
  if (payload.size() > KeySet::kMaxBytes) records_.fail(table_, index_of(number), "is too long");
  return {payload, bands_};
}

std::atomic_ref<std::uint64_t> SetTable::checked_place(Key key) const {
  return std::atomic_ref(
      reinterpret_cast<std::uint64_t*>(checked_places_.data())[index_of(key.class_number())]);
}

void SetTable::find(std::span<const Key> keys, std::span<OrientedSet> sets, Bytes& copies) const {
  if (is_copying()) {
    copies_left_ -= std::ssize(keys);
    if (copy(keys, sets, copies)) return;
    copies_left_ = 0;
  }
  constexpr std::size_t kPlaceUnit = KeySet::kMaxBytes + 1;
  const std::uint8_t* const start = records_.file().map().bytes().data();
  std::vector<std::size_t> unchecked;
  for (std::size_t index = 0; index < keys.size(); ++index) {
    const std::uint64_t place = checked_place(keys[index]).load(std::memory_order_relaxed);
    sets[index] = {KeySet({start + place / kPlaceUnit, place % kPlaceUnit}, bands_),
                   keys[index].orientation()};
    if (place == 0) unchecked.push_back(index);
  }
  // Short loops let many cache misses overlap.
  std::vector<ByteSpan> records(unchecked.size());
  std::ranges::transform(unchecked, records.begin(),
                         [&](auto index) { return locate(keys[index].class_number()); });
  for (const ByteSpan record : records) prefetch_ends(record);
  for (std::size_t next = 0; next < unchecked.size(); ++next) {
    if (next + kSetsAhead < records.size()) prefetch_whole(records[next + kSetsAhead]);
    const std::size_t index = unchecked[next];
    sets[index].keys = check(keys[index].class_number(), records[next]);
    const ByteSpan set = sets[index].keys.bytes();
    checked_place(keys[index])
        .store(static_cast<std::size_t>(set.data() - start) * kPlaceUnit + set.size(),
               std::memory_order_relaxed);
  }
}

bool SetTable::copy(std::span<const Key> keys, std::span<OrientedSet> sets, Bytes& copies) const {
  std::vector<ByteSpan> records;
  std::size_t bytes = 0;
  std::size_t longest = 0;
  for (const Key key : keys) {
    bytes += records.emplace_back(locate(key.class_number())).size();
    longest = std::max(longest, records.back().size());
  }
  if (longest > KeySet::kMaxBytes) return false;
  bytes += KeySet::slack(longest, bands_);
  if (copies.size() < bytes) copies.resize(bytes + bytes / 8);
  const MappedFile& file = records_.file().map();
  std::uint8_t* next = copies.data();
  for (std::size_t index = 0; index < keys.size(); next += records[index++].size()) {
    // If the first set is still on the disk, the map is faster, because it reads ahead.
    const ByteSpan record = records[index];
    if (!(index == 0 ? file.copy_if_cached(record, next) : file.copy(record, next))) return false;
    sets[index] = {check(keys[index].class_number(), {next, record.size()}),
                   keys[index].orientation()};
  }
  return true;
}

}  // namespace solitaire
