#include "cli/input/pair_builder.hpp"

#include "cli/output/text.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::cli {

std::string wrong_count(const Game& game, std::uint64_t count) {
  return format_text("{} where a position of {} has {}", counted(count, "number"), game.name(),
                     2 * game.pieces());
}

void PairBuilder::fail_off_board(std::string_view token) const {
  const std::string range = game_.rows() == game_.columns()
                                ? format_text("rows and columns run from 1 to {}", game_.rows())
                                : format_text("rows run from 1 to {} and columns from 1 to {}",
                                              game_.rows(), game_.columns());
  throw InvalidArgument(format_text("{} {} is off the board; {} (the game is {})",
                                    pending_ % 2 == 0 ? "row" : "column", excerpt(token), range,
                                    game_.name()));
}

std::size_t PairBuilder::add_repeats(const Shape& shape, std::string_view& text, std::size_t most) {
  std::string_view rest = text;
  std::size_t repeats = 0;
  for (; repeats < most && shape.matches(rest); ++repeats) {
    if (!count_only_ && !shape.read(rest.data(), pairs_)) break;
    rest.remove_prefix(shape.bytes());
  }
  text = rest;
  total_ += repeats;
  return repeats;
}

}  // namespace solitaire::cli
