#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>

#include "core/format/hash.hpp"
#include "core/system/bits.hpp"
#include "solitaire/position.hpp"

namespace solitaire {

/// Random numbers that are the same on every platform, unlike those of <random>.
/// A seed has many independent streams. Each pair uses its own, so threads do not change the
/// result.
class Random {
 public:
  Random(std::uint64_t seed, std::uint64_t stream) : state_{seed, stream, 0} {}

  /// The start of another stream of the same seed.
  [[nodiscard]] Random stream(std::uint64_t number) const { return {state_.front(), number}; }

  /// Returns a number from 0 to `count` - 1.
  std::size_t below(std::size_t count) {
    ++state_.back();
    return hash(bytes_of<std::uint64_t>(state_), 0) % count;
  }

  int between(int low, int high) {
    return low + static_cast<int>(below(static_cast<std::size_t>(high - low) + 1));
  }

  bool coin() { return below(2) == 0; }

  template <typename Range>
  auto pick(const Range& range) {
    return range[below(std::size(range))];
  }

  template <typename Range>
  void shuffle(Range& range) {
    for (std::size_t left = std::size(range); left > 1; --left) {
      std::swap(range[left - 1], range[below(left)]);
    }
  }

  /// Returns one of the set bits. `bits` must not be 0.
  std::uint64_t bit_of(std::uint64_t bits) {
    for (std::size_t skip = below(count_bits(bits)); skip > 0; --skip) bits &= bits - 1;
    return bit_at(lowest_bit(bits));
  }

  /// Adds pieces on `squares` until there are `pieces` or no square is left.
  Position fill(Position position, std::uint64_t squares, int pieces) {
    std::uint64_t bits = position.bits();
    for (int count = position.pieces(); count < pieces && (squares & ~bits) != 0; ++count) {
      bits |= bit_of(squares & ~bits);
    }
    return Position::from_bits(bits);
  }

 private:
  std::array<std::uint64_t, 3> state_;  // The seed, the stream, and a counter.
};

}  // namespace solitaire
