#include "cli/input/shape.hpp"

#include "cli/input/tokenizer.hpp"

namespace solitaire::cli {

bool Shape::learn(const Game& game, std::string_view text,
                  std::span<const std::string_view> parts) {
  // Text that never repeats should not pay for learning every pair.
  if (offers_++ % 32 != 0 || text.size() > 4096) return false;
  // A coordinate with one digit besides zeros, such as 4.0 or 04, equals that digit.
  std::vector<std::uint16_t> digits;
  for (const std::string_view part : parts) {
    for (bool in_comment = false; const char& byte : part) {
      in_comment = (in_comment && !is_line_end(byte)) || byte == '#' || byte == '/';
      if (in_comment || byte == '0') continue;
      if (is_digit(byte)) digits.push_back(static_cast<std::uint16_t>(&byte - text.data()));
      if ((byte & 0xF0) == 0x90 && (&byte)[-1] == '\xBC') return false;  // A full-width digit.
    }
  }
  board_ = game.board();
  pieces_ = static_cast<std::size_t>(game.pieces());
  if (digits.size() != 4 * pieces_) return false;
  digits_ = std::move(digits);
  bytes_ = text.size();
  blocks_.assign((bytes_ + 15) / 16, Block{});
  reach_ = 16 * blocks_.size();
  const auto expect = [&](std::size_t place, char lowest, std::uint8_t mask) {
    blocks_[place / 16].lowest[place % 16] = static_cast<std::uint8_t>(lowest);
    blocks_[place / 16].mask[place % 16] = mask;
  };
  for (std::size_t place = 0; place < bytes_; ++place) expect(place, text[place], 0xFF);
  for (const std::size_t place : digits_) expect(place, '1', 0xF8);
  return true;
}

}  // namespace solitaire::cli
