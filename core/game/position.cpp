#include "solitaire/position.hpp"

#include "core/system/bits.hpp"
#include "core/system/format_text.hpp"
#include "solitaire/errors.hpp"

namespace solitaire {

Position::Position(std::span<const Square> squares) {
  for (const Square square : squares) {
    if (!square.is_valid()) {
      throw InvalidArgument(
          format_text("square {},{} is off the board; rows and columns run from 1 to {}",
                      square.row, square.column, kMaxSide));
    }
    if (has(square)) {
      throw InvalidArgument(format_text("two pieces on {},{}; each piece needs a square of its own",
                                        square.row, square.column));
    }
    bits_ |= square.bit();
  }
}

std::vector<Square> Position::squares() const {
  std::vector<Square> squares;
  squares.reserve(count_bits(bits_));
  for (const auto index : SetBits(bits_)) squares.push_back(Square::at(static_cast<int>(index)));
  return squares;
}

}  // namespace solitaire
