#include "core/format/key_bitmap.hpp"

#include <utility>

namespace solitaire {
namespace {

// Writes one run. It may touch one byte past its end.
class RunWriter {
 public:
  RunWriter(std::uint8_t* start, std::size_t words) : mask_(start), end_(start + words) {}

  void add(std::uint64_t word) {
    unsigned mask = 0;
    for (unsigned place = 0; place < sizeof word; ++place, word >>= 8) {
      *end_ = static_cast<std::uint8_t>(word);
      const unsigned kept = (word & 0xFF) != 0;
      end_ += kept;
      mask |= kept << place;
    }
    *mask_++ = static_cast<std::uint8_t>(mask);
  }

  [[nodiscard]] std::uint8_t* end() const { return end_; }

 private:
  std::uint8_t* mask_;
  std::uint8_t* end_;
};

}  // namespace

KeyBitmap::KeyBitmap(TrieShape shape)
    : roots_(shape.roots()),
      branches_(roots_.size() * kFanOut),
      leaves_(branches_.size() * kFanOut),
      used_leaves_(leaves_.size() + 1),
      packed_(shape.max_packed_bytes() + 1) {}

ByteSpan KeyBitmap::pack() {
  for (const std::size_t leaf : std::span(used_leaves_).first(std::exchange(used_count_, 0))) {
    const std::size_t branch = leaf / kFanOut;
    branches_[branch] |= bit_at(leaf % kFanOut);
    roots_[branch / kFanOut] |= bit_at(branch % kFanOut);
  }

  used_branches_.clear();
  RunWriter roots(packed_.data(), roots_.size());
  for (std::size_t root = 0; root < roots_.size(); ++root) {
    for (const auto child : SetBits(roots_[root])) {
      used_branches_.push_back(static_cast<std::uint32_t>(root * kFanOut + child));
    }
    roots.add(std::exchange(roots_[root], 0));
  }

  RunWriter branches(roots.end(), used_branches_.size());
  for (const std::size_t branch : used_branches_) branches.add(branches_[branch]);

  std::uint8_t* end = branches.end();
  for (const std::size_t branch : used_branches_) {
    const std::uint64_t children = std::exchange(branches_[branch], 0);
    RunWriter leaves(end, count_bits(children));
    for (const auto child : SetBits(children)) {
      leaves.add(std::exchange(leaves_[branch * kFanOut + child], 0));
    }
    end = leaves.end();
  }
  return {packed_.data(), end};
}

}  // namespace solitaire
