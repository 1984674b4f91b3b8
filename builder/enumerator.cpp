#include "builder/enumerator.hpp"

#include <algorithm>
#include <array>

#include "core/system/cpu.hpp"

namespace solitaire {
namespace {

// A position with n symmetries of its own has n keys, and n divides 8. So by those symmetries'
// bits: how many eighths of its position one key stands for.
constexpr auto kEighths = [] {
  std::array<std::uint8_t, 256> eighths{};
  for (std::size_t own = 1; own < eighths.size(); ++own) {
    eighths[own] = static_cast<std::uint8_t>(kOrientations / count_bits(own));
  }
  return eighths;
}();

}  // namespace

Enumerator::Set Enumerator::within(ClassNumber number, int radius) {
  queue_.resize(std::max(queue_.size(), kOrientations));
  found_ = 0;
  bitmap_.insert([&](auto insert) {
    for (const auto own : SetBits(graph_.symmetry_mask(number))) {
      queue_[found_] = Key(static_cast<Orientation>(own), number);
      insert(queue_[found_++]);
    }
  });
  std::size_t frontier_begin = 0;
  for (int depth = 0; depth < radius; ++depth) {
    const std::size_t frontier_end = found_;
    run_kernel([&] { grow(frontier_begin); });
    frontier_begin = frontier_end;
  }

  std::size_t eighths = 0;
  for (const Key key : std::span(queue_).first(found_)) {
    eighths += kEighths[graph_.symmetry_mask(key.class_number())];
  }
  return {bitmap_.pack(), eighths / kOrientations};
}

void Enumerator::grow(std::size_t frontier_begin) {
  const std::size_t most = std::min((found_ - frontier_begin) * graph_.max_neighbours(),
                                    graph_.class_numbers() * kOrientations);
  queue_.resize(std::max(queue_.size(), found_ + most + 1));
  Key* next = queue_.data() + found_;
  bitmap_.insert([&](auto insert) {
    for (const Key from : std::span(queue_.data() + frontier_begin, next)) {
      const KeySymmetry apply(from.orientation());
      for (const Key neighbour : graph_.neighbours(from.class_number())) {
        const Key key = apply(neighbour);
        // Branchless append: whether a key is new cannot be predicted.
        *next = key;
        next += insert(key);
      }
    }
  });
  found_ = static_cast<std::size_t>(next - queue_.data());
}

}  // namespace solitaire
