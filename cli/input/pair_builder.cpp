#include "cli/input/pair_builder.hpp"

#include <algorithm>

#include "cli/output/text.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::cli {

void PairBuilder::add(const Token& token) {
  if (token.in_comment) return;
  require_whole_number(token);
  // An empty column may stand between positions, and before a line's first number.
  if (token.after_empty_cell && count_ % position_size() != 0) {
    throw InputFault(
        token.line, format_text("a number is missing: the cell before {} is empty", quoted(token)));
  }
  if (count_++ == 0) {
    line_ = token.line;
    cells_before_ = token.cell;
    unpaired_line_ = start_ == Position() ? 0 : start_line_;
  }
  cell_of_last_ = token.cell;
  if (fault_) return;
  try {
    if (const Position position = positions_.add(token); position != Position()) {
      if (const auto pair = join(position, line_)) held_.push_back(*pair);
    }
  } catch (const InputFault& fault) {
    // A wrong count, known at the line's end, would be the cause of this and so the better message.
    fault_ = fault;
  }
  if (held_.size() > kMaxHeldPairs) release_held();
}

void PairBuilder::end_line(std::uint64_t last_cell) {
  if (count_ == 0) return;
  check_count();
  // Half of a row that is as wide as a pair must not be joined to half of the next.
  if (count_ == position_size() && std::max(cells_before_, last_cell - cell_of_last_) >= count_) {
    throw InputFault(line_, "a position is missing: this row has empty cells for a whole one");
  }
  if (fault_) throw InputFault(*fault_);
  release_held();
  count_ = 0;
}

void PairBuilder::release_held() {
  for (const Pair pair : held_) release(pair);
  held_.clear();
}

void PairBuilder::check_count() {
  const std::uint64_t size = position_size();
  if (first_line_ == 0) {
    first_line_ = line_;
    first_count_ = count_;
  }
  const bool in_parts = first_count_ < size && size % first_count_ == 0 &&
                        (first_count_ == 1 || first_count_ % 2 == 0);
  if (in_parts) {
    if (count_ == first_count_) return;
    throw InputFault(line_, format_text("{} where line {} has {}; a position of {} has {}",
                                        counted(count_, "number"), first_line_, first_count_,
                                        game_.name(), size));
  }
  if (count_ == size) return;
  if (count_ % size != 0) {
    const bool extra = count_ > size && count_ % size <= 2;
    throw InputFault(line_,
                     format_text("{} and a pair {}{}", wrong_count(game_, count_), 2 * size,
                                 extra ? "; remove any index or answer column, and give a count "
                                         "of pairs a line of its own"
                                       : ""));
  }
  if (unpaired_line_ != 0) fail_no_target(unpaired_line_);
  if (count_ % (2 * size) != 0) fail_no_target(line_);
}

void PairBuilder::finish() const {
  if (positions_.pending() != 0) {
    throw InputFault(line_, "the input ends after " + wrong_count(game_, positions_.pending()));
  }
  if (start_ != Position()) fail_no_target(start_line_);
  if (announced_ && pairs_ != announced_->pairs) {
    throw InputFault(announced_->line,
                     format_text("{} announced, {} found; correct the count or remove it",
                                 counted(announced_->pairs, "pair"), pairs_));
  }
}

void PairBuilder::fail_surplus() const {
  throw InputFault(start_line_,
                   format_text("more than the {} announced on line {}; correct the count or "
                               "remove it",
                               counted(pairs_, "pair"), announced_->line));
}

void PairBuilder::fail_no_target(std::uint64_t line) const {
  throw InputFault(
      line,
      format_text("a start position with no target; a pair is two positions of {}", game_.name()));
}

}  // namespace solitaire::cli
