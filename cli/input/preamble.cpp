#include "cli/input/preamble.hpp"

#include "cli/input/header.hpp"
#include "cli/input/titles.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::cli {
namespace {

// A line is judged by this many tokens at most.
constexpr std::size_t kMaxTokens = 1024;

// Counts past this are not exact as doubles.
constexpr double kMaxCount = 1e15;

}  // namespace

void Preamble::add(const Token& token) {
  if (over_) return pairs_.add(token);
  if (first_text_line_ == 0) first_text_line_ = token.line;
  if (skipping_line_) return;
  if (token.in_comment) {
    if (line_.empty() && comment_.size() < kMaxTokens) comment_.push_back(token);
    return;
  }
  line_.push_back(token);
  if (line_.size() < kMaxTokens) return;
  judge_line();
  skipping_line_ = true;
}

void Preamble::end_line(std::uint64_t last_cell) {
  if (!over_) {
    // NumPy writes its header as a comment.
    Header(comment_).check_order(pieces_);
    comment_.clear();
    skipping_line_ = false;
    if (!line_.empty()) judge_line();
  }
  if (over_) pairs_.end_line(last_cell);
}

void Preamble::judge_line() {
  if (line_.size() == 1 && (!lone_.empty() || line_[0].value)) {
    hold_lone_token();
  } else if (lone_.size() <= 1 && is_title(line_)) {
    Header(line_).check_order(pieces_);
    last_title_ = line_;
  } else {
    begin_data(lone_.size() == 1, lone_.size() > 1 ? 1 : line_.size());
    for (const Token& token : line_) pairs_.add(token);
  }
  line_.clear();
}

void Preamble::hold_lone_token() {
  lone_.push_back(line_[0]);
  require_whole_number(lone_[0]);
  if (lone_.size() == 1) return;
  const double first = lone_[0].value.value_or(0);
  if (first > rows_) return begin_data(true, 1);
  const auto after_first = static_cast<double>(lone_.size() - 1);
  if (after_first > first * 2 * static_cast<double>(pairs_.position_size())) begin_data(false, 1);
}

void Preamble::begin_data(bool counted, std::size_t width) {
  over_ = true;
  Header(last_title_).check_columns(width);
  if (last_title_.size() == width) check_not_mistyped(last_title_);
  if (counted) {
    const double count = lone_[0].value.value_or(0);
    if (count < 0 || count > kMaxCount) {
      throw InputFault(lone_[0].line, format_text("{} is neither a position nor a count of pairs",
                                                  quoted(lone_[0])));
    }
    pairs_.announce(static_cast<std::uint64_t>(count), lone_[0].line);
  }
  for (const Token& token : std::span(lone_).subspan(counted ? 1 : 0)) {
    pairs_.add(token);
    pairs_.end_line(token.cell);
  }
}

void Preamble::finish() {
  if (!over_ && !lone_.empty()) {
    begin_data(lone_.size() % (2 * pairs_.position_size()) == 1, lone_.size() > 1 ? 1 : 0);
  }
  if (!over_ && first_text_line_ != 0) {
    throw InputFault(first_text_line_,
                     format_text("there is text but no pair; a pair is {} numbers, the row and "
                                 "column of each piece at the start and at the target",
                                 2 * pairs_.position_size()));
  }
  pairs_.finish();
}

}  // namespace solitaire::cli
