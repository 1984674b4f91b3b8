#include "query/patterns.hpp"

namespace solitaire {
namespace {

// Memory is asked for this many frames at a time: a whole number of pages.
constexpr std::size_t kFramesPerRequest = 512;

}  // namespace

// There is room for extra frames, because two threads that decode one at once each keep a copy.
PatternCache::PatternCache(const RecordReader& records, std::size_t bytes)
    : records_(records),
      frame_count_(records.count(Table::kPatterns)),
      slots_(std::bit_ceil(frame_count_) * sizeof(std::uint32_t)),
      frames_(std::clamp(bytes, sizeof(Frame), (frame_count_ * 5 / 4 + 64) * sizeof(Frame))) {
  std::fill_n(frames_.data(), sizeof(Frame), UINT8_MAX);
}

PatternReader::PatternReader(PatternCache& cache)
    : cache_(cache),
      index_{reinterpret_cast<std::uint32_t*>(cache.slots_.data()),
             reinterpret_cast<Frame*>(cache.frames_.data()),
             std::bit_ceil(cache.frame_count_) - 1} {}

const Frame* PatternReader::decode(std::size_t number, Frame& spare) {
  const RecordReader& records = cache_.records_;
  if (number >= cache_.frame_count_) records.fail(Table::kPatterns, number, "is missing");
  ++decoded_;
  const std::size_t slot = cache_.used_.fetch_add(1, std::memory_order_relaxed);
  const bool kept = slot < cache_.frames_.size() / sizeof(Frame);
  if (kept && slot % kFramesPerRequest == 0) {
    cache_.frames_.populate(slot * sizeof(Frame), kFramesPerRequest * sizeof(Frame));
  }
  Frame& frame = kept ? index_.frames[slot] : spare;
  if (!decompressor_.decompress(records.read(Table::kPatterns, number), frame)) {
    records.fail(Table::kPatterns, number, "is not a frame of patterns");
  }
  if (kept) {
    std::atomic_ref(index_.slots[number])
        .store(static_cast<std::uint32_t>(slot), std::memory_order_release);
  }
  return &frame;
}

std::vector<Key> PatternReader::keys(const CellList& set, int moves) {
  std::vector<Key> found;
  for (std::size_t index = 0; index < set.cells.size(); ++index) {
    std::size_t first = set.cells[index] * kKeysPerCell;
    View pattern = read(set.patterns[index]);
    for (int move = 0; move < moves; ++move) pattern = read(pattern.inner());
    for (const std::uint64_t word : pattern.keys()) {
      for (const auto bit : SetBits(word)) found.push_back(Key::from_code(first + bit));
      first += 64;
    }
  }
  return found;
}

}  // namespace solitaire
