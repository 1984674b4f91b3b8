#include "query/midpoints.hpp"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "query/intersect.hpp"

namespace solitaire {
namespace {

// Enough legs for their cache misses to overlap, and few enough for what they fetch to stay close.
constexpr std::size_t kWindow = 256;

}  // namespace

// Gathers the sets of a few legs, from the cache or else from the file.
class Midpoints::Window {
 public:
  std::span<const SetPair> gather(const Midpoints& owner, std::span<const Leg> legs) {
    pairs_.resize(legs.size());
    misses_.clear();
    if (!uncached_.empty()) uncached_.clear();
    for (std::size_t index = 0; index < legs.size(); ++index) {
      const Leg& leg = legs[index];
      look_up(owner, leg.from, leg.first_half(), pairs_[index].first);
      look_up(owner, leg.to, leg.second_half(), pairs_[index].second);
    }
    const RecordReader& records = owner.file_.records();
    for (const Miss& miss : misses_)
      records.prefetch_offset(miss.name.table(), index_of(miss.name.number));
    const auto prepare = [&](std::size_t index) {
      records.prefetch(misses_[index].name.table(), index_of(misses_[index].name.number));
    };
    for_each_prepared(misses_.size(), 2, prepare, [&](std::size_t index) {
      *misses_[index].keys = KeySet(decode(owner, misses_[index]));
    });
    return pairs_;
  }

 private:
  struct Miss {
    SetName name;
    std::size_t slot;
    KeySet* keys;
  };

  void look_up(const Midpoints& owner, Key key, int radius, TurnedSet& set) {
    const std::size_t slot = static_cast<std::size_t>(radius) * owner.file_.class_numbers() +
                             index_of(key.class_number());
    set = {KeySet(owner.cache_.find(slot)), key.orientation()};
    if (set.keys.start() == nullptr)
      misses_.push_back({{key.class_number(), radius}, slot, &set.keys});
  }

  const std::uint8_t* decode(const Midpoints& owner, const Miss& miss) {
    // An earlier leg of this window may have asked for the same set.
    if (const std::uint8_t* kept = owner.cache_.find(miss.slot)) return kept;
    if (const auto held = uncached_.find(miss.slot); held != uncached_.end()) {
      return held->second.data();
    }
    const ByteSpan decoded = owner.file_.decode(miss.name);
    if (const std::uint8_t* kept = owner.cache_.keep(miss.slot, decoded)) return kept;
    return uncached_.try_emplace(miss.slot, decoded.begin(), decoded.end()).first->second.data();
  }

  std::vector<SetPair> pairs_;
  std::vector<Miss> misses_;
  std::unordered_map<std::size_t, Bytes> uncached_;
};

Midpoints::Midpoints(const SetFile& file, std::size_t cache_bytes)
    : file_(file), cache_(file.info().keys.size() * file.class_numbers(), cache_bytes) {}

void Midpoints::find(std::span<const Leg> legs, std::span<Key> midpoints) const {
  thread_local Window window;
  for (std::size_t first = 0; first < legs.size(); first += kWindow) {
    const std::size_t count = std::min(kWindow, legs.size() - first);
    intersect(file_.shape(), window.gather(*this, legs.subspan(first, count)),
              midpoints.subspan(first, count));
  }
}

}  // namespace solitaire
