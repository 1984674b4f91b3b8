#include "cli/input/number_lines.hpp"

#include <algorithm>

#include "cli/output/text.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::cli {

void NumberLines::add(std::string_view text, std::uint64_t number, bool ends) {
  if (line_.numbers == 0) line_.follows_start = builder_.pending() != 0;
  line_.in_parts |= !ends;
  add_numbers(to_ascii(text, storage_), number);
  if (!ends) return;
  if (line_.numbers != 0) {
    check_count(number);
    // Half of a row that is as wide as a pair must not be joined to half of the next.
    if (line_.numbers == builder_.size() &&
        std::max(line_.cells_before, line_.tokenizer.cells) >= line_.numbers) {
      throw InvalidArgument("a position is missing: this row has empty cells for a whole one");
    }
    if (line_.bad_square) throw InputFault(*line_.bad_square);
    joined_lines_ |= line_.follows_start && builder_.pending() == 0;
    previous_line_ = number;
  }
  line_ = {};
}

void NumberLines::add_numbers(std::string_view text, std::uint64_t number) {
  const char* pair_start = nullptr;
  for (std::string_view token; !(token = line_.tokenizer.next(text)).empty();) {
    const double value = whole_number(token);
    // An empty column may stand between positions, and before a line's first number.
    if (line_.tokenizer.commas > 1 && line_.numbers % builder_.size() != 0) {
      throw InvalidArgument(
          format_text("a number is missing: the cell before '{}' is empty", excerpt(token)));
    }
    if (line_.numbers == 0) line_.cells_before = line_.tokenizer.cells;
    if (builder_.pending() == 0 && line_.numbers != 0 && !line_.follows_start &&
        !line_.bad_square) {
      const std::string_view pair(pair_start != nullptr ? pair_start : token.data(), token.data());
      if (!pair.empty()) shape_.learn(builder_.game(), pair, {&pair, 1});
      std::string_view rest(token.data(), token.size() + text.size());
      const std::size_t repeats = builder_.add_repeats(shape_, rest, SIZE_MAX);
      pair_start = repeats == 0 ? token.data() : nullptr;
      line_.numbers += repeats * 2 * builder_.size();
      if (repeats != 0) {
        text = rest;
        continue;
      }
    }
    add_number(token, value, number);
  }
}

void NumberLines::add_number(std::string_view token, double value, std::uint64_t number) {
  ++line_.numbers;
  try {
    if (!line_.bad_square) builder_.add(token, value);
  } catch (const InvalidArgument& fault) {
    // Where a position spans lines, a lost line can put a piece on another's square.
    const bool spans_lines = first_numbers_ != 0 && first_numbers_ < builder_.size();
    line_.bad_square.emplace(number, fault.what(), spans_lines && value >= 1 && value <= kMaxSide);
  }
}

void NumberLines::check_count(std::uint64_t number) {
  const std::uint64_t size = builder_.size();
  const std::uint64_t count = line_.numbers;
  if (first_line_ == 0) {
    first_line_ = number;
    first_numbers_ = count;
  }
  if (first_numbers_ < size && size % first_numbers_ == 0 &&
      (first_numbers_ == 1 || first_numbers_ % 2 == 0)) {
    if (count == first_numbers_) return;
    throw InvalidArgument(format_text("{} where line {} has {}; a position of {} has {}",
                                      counted(count, "number"), first_line_, first_numbers_,
                                      builder_.game().name(), size));
  }
  if (count == size) return;
  if (count % size == 0 && line_.follows_start) fail_no_target(previous_line_);
  if (count % (2 * size) == 0) return;
  const bool extra = count > size && count < 3 * size && count % size <= 2;
  throw InputFault(number,
                   format_text("{} and a pair {}{}", wrong_count(builder_.game(), count), 2 * size,
                               extra ? "; an index or answer column needs a header that names the "
                                       "coordinates, and a count of pairs a line of its own"
                                     : ""),
                   line_.in_parts);
}

void NumberLines::finish() const {
  const std::size_t left = builder_.pending() % builder_.size();
  if (left != 0) {
    throw InputFault(0,
                     format_text("the input ends after {}, so a line is missing or extra",
                                 wrong_count(builder_.game(), left)),
                     true);
  }
  if (builder_.pending() != 0) fail_no_target(previous_line_);
}

void NumberLines::fail_no_target(std::uint64_t number) const {
  const std::string rule = "a pair is two positions of " + builder_.game().name();
  if (!joined_lines_) throw InputFault(number, "a start position with no target; " + rule);
  throw InputFault(0,
                   format_text("an odd number of positions up to line {}, so a line is missing or "
                               "extra; {}",
                               number, rule),
                   true);
}

}  // namespace solitaire::cli
