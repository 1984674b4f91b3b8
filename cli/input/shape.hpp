#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

#include "cli/input/numbers.hpp"

namespace solitaire::cli {

/// The reader's fast path. A shape remembers the text of one valid pair. Text that differs from it
/// only in its digits is a pair too, so its coordinates can be read straight from their places.
class Shape {
 public:
  /// Remembers valid text that holds one pair, if it can. The `numbers` point into the text.
  void learn(const Game& game, std::string_view text, std::span<const std::string_view> numbers) {
    // When such text is repeated, its CR and the next LF join into one line end.
    if (text.starts_with('\n') && text.ends_with('\r')) return;
    std::vector<Block> blocks((text.size() + 15) / 16);
    const auto expect = [&](const char& byte, char lowest, std::uint8_t range) {
      const auto place = static_cast<std::size_t>(&byte - text.data());
      blocks[place / 16].lowest[place % 16] = static_cast<std::uint8_t>(lowest);
      blocks[place / 16].range[place % 16] = range;
      return place;
    };
    // The digits of an id or a comment may change.
    for (const char& byte : text) expect(byte, is_digit(byte) ? '0' : byte, is_digit(byte) ? 9 : 0);
    // A coordinate such as 4, 4.0 or 04 equals its only digit that is not zero. That is not so for
    // 0.4e1, nor where full-width digits, which are not ASCII, take part.
    std::vector<std::size_t> places;
    for (const std::string_view number : numbers) {
      const std::size_t before = places.size();
      for (const char& byte : number) {
        if ((byte & 0x80) != 0) return;
        expect(byte, byte, 0);
        if (is_digit(byte) && byte != '0') places.push_back(expect(byte, '1', kMaxSide - 1));
      }
      if (places.size() != before + 1) return;
    }
    board_ = game.board();
    lines_ = count_lines(text);
    bytes_ = text.size();
    blocks_ = std::move(blocks);
    places_ = std::move(places);
  }

  [[nodiscard]] std::uint64_t lines() const { return lines_; }

  /// Takes up to `most` repeats of the shape off the front of `text`, and returns how many. If
  /// `pairs` is given, appends them to it, and stops before a pair that is not valid in the game.
  std::size_t take(std::string_view& text, std::size_t most, std::vector<Pair>* pairs) const {
    if (blocks_.empty()) return 0;
    const std::size_t pieces = places_.size() / 4;
    std::string_view rest = text;
    std::size_t repeats = 0;
    for (; repeats < most && rest.size() >= 16 * blocks_.size() && matches(rest.data());
         ++repeats) {
      if (const char* next = rest.data(); pairs != nullptr) {
        // The constants let the compiler unroll the standard game.
        const auto from = pieces == 4 ? squares(next, 0, 4) : squares(next, 0, pieces);
        const auto to = pieces == 4 ? squares(next, 8, 4) : squares(next, 2 * pieces, pieces);
        if (from == 0 || to == 0 || ((from | to) & ~board_) != 0) break;
        pairs->emplace_back() = {Position::from_bits(from), Position::from_bits(to)};
      }
      rest.remove_prefix(bytes_);
    }
    text = rest;
    return repeats;
  }

 private:
  using Bytes = std::uint8_t __attribute__((vector_size(16)));

  // A byte matches if it is at most `range` above `lowest`.
  struct Block {
    Bytes lowest{};
    Bytes range = ~Bytes{};
  };

  bool matches(const char* text) const {
    using Words = std::uint64_t __attribute__((vector_size(16)));
    Words wrong{};
    for (const Block& block : blocks_) {
      Bytes bytes;
      std::memcpy(&bytes, text, sizeof bytes);
      wrong |= reinterpret_cast<Words>(bytes - block.lowest > block.range);
      text += sizeof bytes;
    }
    return (wrong[0] | wrong[1]) == 0;
  }

  // Returns the position that starts at coordinate `first`, or 0 if a square repeats.
  std::uint64_t squares(const char* text, std::size_t first, std::size_t pieces) const {
    std::uint64_t bits = 0;
    for (const std::size_t* place = &places_[first]; pieces > 0; --pieces, place += 2) {
      const auto bit = std::uint64_t{1} << ((text[place[0]] * kMaxSide + text[place[1]]) & 63);
      if ((bits & bit) != 0) return 0;
      bits |= bit;
    }
    // One rotation subtracts '1' from every row and column.
    return std::rotr(bits, '1' * kMaxSide + '1');
  }

  std::uint64_t board_ = 0;
  std::uint64_t lines_ = 0;
  std::size_t bytes_ = 0;
  std::vector<Block> blocks_;
  std::vector<std::size_t> places_;
};

}  // namespace solitaire::cli
