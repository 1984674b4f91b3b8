#pragma once

#include <cstddef>
#include <span>

#include "core/format/key.hpp"
#include "query/set_cache.hpp"
#include "query/set_file.hpp"

namespace solitaire {

/// Asks whether two positions are within `moves` of each other.
struct Leg {
  Key from;
  Key to;
  int moves = 0;

  /// The moves that fall before the midpoint, and after it.
  [[nodiscard]] int first_half() const { return (moves + 1) / 2; }
  [[nodiscard]] int second_half() const { return moves / 2; }
};

/// The one question that the stored sets answer. Safe to call from many threads at once.
class Midpoints {
 public:
  Midpoints(const SetFile& file, std::size_t cache_bytes);

  /// For each leg, a position within its first half of `from` and its second half of `to`, or
  /// Key::none() if there is none. No leg may be longer than twice the radius.
  void find(std::span<const Leg> legs, std::span<Key> midpoints) const;

 private:
  class Window;

  const SetFile& file_;
  mutable SetCache cache_;
};

}  // namespace solitaire
