#include "solitaire/position.hpp"

#include <ostream>
#include <sstream>

#include "core/system/bits.hpp"
#include "core/system/format_text.hpp"
#include "solitaire/errors.hpp"

namespace solitaire {
namespace {

char digit_of(int number) { return static_cast<char>('0' + number); }

}  // namespace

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

std::string to_string(Position position) {
  std::string text;
  for (const Square square : position.squares()) {
    text += {digit_of(square.row), ' ', digit_of(square.column), ' '};
  }
  if (!text.empty()) text.pop_back();
  return text;
}

std::string to_string(Move move) {
  return format_text("{},{}-{},{}", move.from.row, move.from.column, move.to.row, move.to.column);
}

std::ostream& operator<<(std::ostream& stream, Position position) {
  return stream << to_string(position);
}

std::ostream& operator<<(std::ostream& stream, Move move) { return stream << to_string(move); }

Position parse_position(std::string_view text) {
  const bool is_plain = text.find_first_not_of("0123456789 \t\r\n") == std::string_view::npos;
  std::istringstream stream{std::string(text)};
  std::vector<Square> squares;
  do {
    Square& square = squares.emplace_back();
    if (!is_plain || !(stream >> square.row >> square.column)) {
      throw InvalidArgument("a position is a row and a column for each piece, as in 4 4 4 5");
    }
  } while (!(stream >> std::ws).eof());
  return Position(squares);
}

Move parse_move(std::string_view text) {
  const auto is_digit = [&](std::size_t index) { return text[index] >= '0' && text[index] <= '9'; };
  if (text.size() != 7 || text[1] != ',' || text[3] != '-' || text[5] != ',' || !is_digit(0) ||
      !is_digit(2) || !is_digit(4) || !is_digit(6)) {
    throw InvalidArgument("a move is row,column-row,column, as in 4,4-3,4");
  }
  return {{text[0] - '0', text[2] - '0'}, {text[4] - '0', text[6] - '0'}};
}

}  // namespace solitaire
