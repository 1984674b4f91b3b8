#include "cli/input/position_builder.hpp"

#include <cmath>
#include <utility>

#include "cli/output/text.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::cli {

std::string quoted(const Token& token) { return format_text("'{}'", excerpt(token.text)); }

void require_whole_number(const Token& token) {
  if (!token.value) {
    throw InputFault(token.line,
                     format_text("{} is not a number; a line holds only rows and columns, and "
                                 "anything else must follow a #",
                                 quoted(token)));
  }
  if (*token.value != std::trunc(*token.value)) {
    throw InputFault(token.line, format_text("{} is not a whole number", quoted(token)));
  }
}

std::string wrong_count(const Game& game, std::uint64_t count) {
  return format_text("{} where a position of {} has {}", counted(count, "number"), game.name(),
                     2 * game.pieces());
}

Position PositionBuilder::add(const Token& token) {
  const bool is_row = pending_ % 2 == 0;
  const double value = token.value.value_or(0);
  if (value < 1 || value > (is_row ? game_.rows() : game_.columns())) {
    const std::string range = game_.rows() == game_.columns()
                                  ? format_text("rows and columns run from 1 to {}", game_.rows())
                                  : format_text("rows run from 1 to {} and columns from 1 to {}",
                                                game_.rows(), game_.columns());
    throw InputFault(token.line, format_text("{} {} is off the board; {} (the game is {})",
                                             is_row ? "row" : "column", excerpt(token.text), range,
                                             game_.name()));
  }
  if (is_row) {
    row_ = static_cast<int>(value);
  } else {
    const Square square{row_, static_cast<int>(value)};
    if (position_.has(square)) {
      throw InputFault(token.line,
                       format_text("two pieces on {},{}; each of the {} needs a square of its own",
                                   square.row, square.column, game_.name()));
    }
    position_ = Position::from_bits(position_.bits() | square.bit());
  }
  if (++pending_ < size()) return {};
  pending_ = 0;
  return std::exchange(position_, {});
}

}  // namespace solitaire::cli
