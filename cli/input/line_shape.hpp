#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/system/bits.hpp"
#include "solitaire/game.hpp"

namespace solitaire::cli {

/// The reader's fast path. A line that differs from a sound line only in its coordinates' digits
/// means what that one did, so those digits can be read straight from their places.
class LineShape {
 public:
  static constexpr std::size_t kMaxBytes = 1024;

  explicit LineShape(const Game& game) : game_(game) {}

  /// Takes a sound line, with its line end, and the places of all its numbers' digits. Returns to
  /// matching nothing unless the line is one position or one pair.
  void learn(std::string_view line, std::span<const std::uint16_t> digits);

  void forget() { bytes_ = 0; }

  /// The length of a line that matches; 0 if none does.
  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] bool holds_pair() const { return holds_pair_; }

  /// Whether the bytes() at `line` are the learnt ones, but for the digits.
  [[nodiscard]] bool matches(const char* line) const {
    std::uint64_t differing = 0;
    for (const Word& word : words_) {
      differing |= (load<std::uint64_t>(line + word.offset) ^ word.bytes) & word.fixed;
    }
    return differing == 0;
  }

  /// A matching line's first or second position; empty if its digits do not make one.
  [[nodiscard]] Position position(const char* line, std::size_t which) const {
    const std::size_t size = 2 * static_cast<std::size_t>(game_.pieces());
    const std::uint16_t* digit = digits_.data() + which * size;
    std::uint64_t bits = 0;
    std::uint64_t repeated = 0;
    unsigned digits_seen = 0;
    for (const std::uint16_t* end = digit + size; digit != end; digit += 2) {
      const unsigned row = static_cast<std::uint8_t>(line[digit[0]]) - unsigned{'1'};
      const unsigned column = static_cast<std::uint8_t>(line[digit[1]]) - unsigned{'1'};
      const std::uint64_t bit = bit_at((row * kMaxSide + column) % 64);
      digits_seen |= row | column;
      repeated |= bits & bit;
      bits |= bit;
    }
    const bool sound = digits_seen < kMaxSide && (repeated | (bits & ~game_.board())) == 0;
    return Position::from_bits(sound ? bits : 0);
  }

 private:
  struct Word {
    std::uint64_t bytes;
    std::uint64_t fixed;  // All ones in each byte that is not a coordinate's digit.
    std::size_t offset;
  };

  Game game_;
  std::size_t bytes_ = 0;
  bool holds_pair_ = false;
  std::vector<Word> words_;
  std::vector<std::uint16_t> digits_;
};

}  // namespace solitaire::cli
