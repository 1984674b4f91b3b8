#include "cli/input/pair_parser.hpp"

#include <algorithm>
#include <utility>

#include "cli/output/text.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::cli {
namespace {

constexpr std::string_view kEmptyRow = " \t\x1A,;|`\"";
constexpr double kMaxCount = 1e15;  // Larger counts are not exact as doubles.
// Only one in this many pairs that fit no shape is learned, so that ragged text pays little for it.
constexpr std::uint64_t kMissesPerShape = 16;

bool has_only(std::string_view text, std::string_view bytes) {
  return text.find_first_not_of(bytes) == std::string_view::npos;
}

std::size_t count_of(std::string_view text, std::string_view bytes) {
  std::size_t count = 0;
  for (const char byte : bytes) count += static_cast<std::size_t>(std::ranges::count(text, byte));
  return count;
}

}  // namespace

void PairParser::feed(std::string_view& text, std::size_t enough) {
  mark_ = nullptr;
  while (!text.empty() && batch_.pairs.size() < enough) {
    if (std::exchange(after_return_, false) && text[0] == '\n') {
      text.remove_prefix(1);
      continue;
    }
    const char* const start = text.data();
    if (!take_repeats(text, enough - batch_.pairs.size())) {
      const std::size_t valid_pairs = batch_.pairs.size();
      try {
        std::string_view window = text.substr(0, kMaxLine);
        if (!take_line(window)) {
          if (text.size() < kMaxLine) return;
          throw InvalidArgument("this row is longer than 512 KiB, or a quote in it is not closed");
        }
        line_ += count_lines({start, window.data()});
        text.remove_prefix(static_cast<std::size_t>(window.data() - start));
      } catch (const InvalidArgument& fault) {
        batch_.pairs.resize(valid_pairs);
        throw InputFault(line_, with_hint(fault.what()), may_be_in_header() || long_start_);
      }
    }
    after_return_ = std::string_view(start, text.data()).ends_with('\r');
  }
}

bool PairParser::take_repeats(std::string_view& text, std::size_t most) {
  if (!in_data_ || pending() != 0 || keep_ == Keep::kSquares) return false;
  if (mark_ != nullptr && since_mark_.size() == 2 * size_ && ++misses_ % kMissesPerShape == 1) {
    shapes_[misses_ / kMissesPerShape % shapes_.size()].learn(game_, {mark_, text.data()},
                                                              since_mark_);
  }
  if (!since_mark_.empty()) mark_ = text.data();
  since_mark_.clear();
  if (may_be_in_header()) return false;
  for (const Shape& shape : shapes_) {
    // A shape of whole lines does not fit within a long line, nor the other way round.
    if (long_start_.has_value() != (shape.lines() == 0)) continue;
    const std::string_view before = text;
    const std::size_t repeats =
        shape.take(text, most, keep_ == Keep::kTotals ? nullptr : &batch_.pairs);
    if (repeats == 0) continue;
    if (keep_ == Keep::kRows && has_pair_per_row()) {
      const std::size_t bytes = (before.size() - text.size()) / repeats;
      for (std::size_t index = 0; index < repeats; ++index)
        keep_row(before.substr(index * bytes, bytes));
    }
    numbers_ += repeats * 2 * size_;
    last_line_ = line_ += repeats * shape.lines();
    mark_ = nullptr;
    return true;
  }
  return false;
}

bool PairParser::take_line(std::string_view& text) {
  if (long_start_) {
    // A pair's last token is known to be whole only once the next pair has begun.
    tokens_.clear();
    if (split_tokens(text, tokens_, 2 * size_ + 1).size() > 2 && tokens_.size() > 2 * size_) {
      text = {tokens_.back().data(), text.data() + text.size()};
      tokens_.pop_back();
      check_cells({tokens_[0].data(), text.data()});
      add_tokens();
      return true;
    }
  }
  const std::string_view line(
      text.data(), std::ranges::find_if(text, [](char byte) { return is_line_end(byte); }));
  if (line.size() == text.size() && line.size() < kMaxLine) return false;
  if (line.contains('\0')) {
    throw InvalidArgument(
        "this is not UTF-8 text (it may be UTF-16, a spreadsheet or compressed); save it as UTF-8, "
        "or as \"CSV UTF-8\"");
  }
  if (line.size() == kMaxLine) {
    if (!in_data_) begin_data(line, lone_.size() == 1);
    if (table_ || long_start_) return false;
    long_start_ = numbers_;
    mark_ = nullptr;
    return true;
  }
  if (!in_data_) return take_preamble(text, line);
  if (table_) return take_row(text, line);
  add_line(line);
  text.remove_prefix(line.size() + 1);
  return true;
}

// Takes a title, a header or a count. Leaves the first line of data in the text.
bool PairParser::take_preamble(std::string_view& text, std::string_view line) {
  if (constexpr std::string_view kMark = "\uFEFF"; line.starts_with(kMark)) {
    text.remove_prefix(kMark.size());
    return true;
  }
  // Quoted cells may span lines. It takes two rounds if the delimiter shows only after the first.
  for (int round = 0; round < 2 && !is_comment(line) && count_of(line, "\"") != 0; ++round) {
    const Dialect dialect = Dialect::of(line);
    line = {text.data(),
            (dialect.delimiter == ' ' ? Dialect() : dialect).split(text, cells_).data()};
  }
  if (line.size() == text.size()) return false;
  // A ruled line, such as "-----" or Markdown's "|---|---|", counts as empty.
  if (has_only(line, kEmptyRow) ||
      (has_only(line, "-=_*+:~.!| ") && tokens_in(line)[0].size() > 2)) {
    text.remove_prefix(line.size() + 1);
    return true;
  }
  const Header::Kind kind = header_.take(line, line_);
  const Tokens tokens =
      kind == Header::Kind::kRow || count_lines(line) != 0 ? Tokens() : tokens_in(line);
  if (tokens.size() == 1 && (!lone_.empty() || number_in(tokens[0]))) {
    hold_lone(tokens[0]);
  } else if (kind != Header::Kind::kText || (lone_.size() > 1 && !tokens.empty())) {
    begin_data(line, lone_.size() == 1);
    return true;
  }
  last_line_ = line_;
  text.remove_prefix(line.size() + 1);
  return true;
}

void PairParser::hold_lone(std::string_view token) {
  lone_.push_back({std::string(token), line_});
  const double first = whole_number(lone_[0].text);
  const bool has_count = first > game_.rows();
  const bool too_many =
      static_cast<double>(lone_.size() - 1) > first * 2 * static_cast<double>(size_);
  if (lone_.size() > 1 && (has_count || too_many)) begin_data(token, has_count);
}

void PairParser::begin_data(std::string_view row, bool has_count) try {
  in_data_ = true;
  first_row_ = row.substr(0, row.find('#'));
  const std::uint64_t line = line_;
  if (auto table = header_.table(lone_.size() > 1 ? lone_[1].text : row, line_)) {
    table_ = std::make_shared<const Table>(std::move(*table));
  }
  if (has_count) {
    line_ = lone_[0].line;
    const double count = whole_number(lone_[0].text);
    if (count < 0 || count > kMaxCount) {
      throw InvalidArgument('\'' + excerpt(lone_[0].text) +
                            "' is neither a position nor a count of pairs");
    }
    count_ = static_cast<std::uint64_t>(count);
  }
  for (const LoneToken& token : std::span(lone_).subspan(has_count)) {
    line_ = token.line;
    add_line(token.text);
  }
  line_ = line;
} catch (const InvalidArgument& fault) {
  throw InputFault(line_, fault.what());  // This blames the line of the held number.
}

bool PairParser::take_row(std::string_view& text, std::string_view line) {
  const bool is_empty = has_only(line, kEmptyRow) && count_of(line, "\"") % 2 == 0;
  if (is_empty || is_comment(line)) {
    tokens_in(line);  // This throws if the comment is a spreadsheet's #N/A.
    // An ignored first cell may hold any text, such as "#3".
    const std::vector<std::size_t>& columns = table_->layout.columns;
    table_->dialect.split(line, cells_);
    if (!is_empty && !line.starts_with("# ") && !line.starts_with("// ") &&
        std::ranges::min(columns) > 0 && cells_.size() == table_->names.size() &&
        std::ranges::any_of(cells_[columns.back()], is_digit)) {
      throw InvalidArgument(
          "this could be a row or a comment; quote its first cell, or start it with '# '");
    }
    if (keep_ == Keep::kRows) mark_ = nullptr;  // A shape whose text is kept must be just a row.
    text.remove_prefix(line.size() + 1);
    return true;
  }
  const std::string_view rest = table_->dialect.split(text, cells_);
  if (rest.empty()) return false;
  tokens_.clear();
  table_->pick_numbers(cells_, tokens_);
  check_count(tokens_.size());
  joined_lines_ |= pending() != 0;
  add_tokens();
  if (keep_ == Keep::kRows && has_pair_per_row()) keep_row({text.data(), rest.data()});
  last_line_ = line_;
  text = rest.substr(1);
  return true;
}

void PairParser::keep_row(std::string_view row) {
  while (is_line_end(row.back())) row.remove_suffix(1);
  if (!batch_.table) batch_.table = table_;
  batch_.rows += row;
  batch_.row_ends.push_back(batch_.rows.size());
}

void PairParser::add_line(std::string_view line) {
  const std::uint64_t before = numbers_;
  const bool follows_start = pending() != 0;
  tokens_.clear();
  try {
    line = {line.data(), split_tokens(line, tokens_).data()};
    if (tokens_.empty() && numbers_ == long_start_.value_or(numbers_)) return long_start_.reset();
    check_numbers(tokens_, size_);
    check_cells(line);
    check_count(numbers_ - long_start_.value_or(numbers_) + tokens_.size());
    add_tokens();
  } catch (const InvalidArgument& fault) {
    // A line that was lost earlier shows only in the total. So the counting goes on, as if this
    // line had the nearest valid number of tokens.
    if (keep_ != Keep::kTotals || long_start_ || !joined_lines_) throw;
    if (!first_fault_) first_fault_.emplace(line_, fault.what());
    const std::size_t unit = part_ != 0 ? part_ : size_;
    const std::size_t units = std::max<std::size_t>(1, (tokens_.size() + unit / 2) / unit);
    const bool is_text = tokens_.size() != unit && !tokens_.empty() &&
                         is_title({line.begin(), tokens_.back().end()});
    numbers_ = before + (is_text ? 0 : units * unit);
    mark_ = nullptr;
    since_mark_.clear();
  }
  joined_lines_ |= follows_start && pending() == 0;
  last_line_ = line_;
  if (std::exchange(long_start_, std::nullopt)) mark_ = nullptr;
}

// Empty cells may stand between positions and at a line's ends, but not for a whole position.
void PairParser::check_cells(std::string_view line) const {
  for (std::size_t index = 1; index < tokens_.size(); ++index) {
    const std::string_view gap(tokens_[index - 1].end(), tokens_[index].begin());
    if (gap.size() > 1 && index % size_ != 0 && count_of(gap, ",;|") > 1) {
      throw InvalidArgument(format_text("a number is missing: the cell before '{}' is empty",
                                        excerpt(tokens_[index])));
    }
  }
  if (tokens_.size() == size_ && (count_of({line.begin(), tokens_[0].begin()}, ",;|\t") >= size_ ||
                                  count_of({tokens_.back().end(), line.end()}, ",;|\t") >= size_)) {
    throw InvalidArgument("a position is missing: this row has empty cells for a whole one");
  }
}

// A line holds one position or whole pairs, or else every line holds the same part of a position.
void PairParser::check_count(std::uint64_t count) {
  const bool is_part = count < size_ && (count == 1 || (count % 2 == 0 && size_ % count == 0));
  if (numbers_ == 0 && is_part) part_ = count;
  if (part_ == 4) {
    throw InvalidArgument(
        "4 numbers could be two pieces of one position, or a piece of the start beside one of the "
        "target; give each position a line of its own, or each pair a row and use --columns");
  }
  if (part_ != 0 && count != part_) {
    throw InvalidArgument(format_text("{} where the lines above have {}; a position of {} has {}",
                                      counted(count, "number"), part_, game_.name(), size_));
  }
  if (part_ != 0 || count == size_) return;
  if (count % size_ == 0 && long_start_.value_or(numbers_) % (2 * size_) != 0) fail_no_target();
  if (count % (2 * size_) == 0) return;
  const bool extra = count > size_ && count < 3 * size_ && count % size_ <= 2;
  throw InvalidArgument(format_text("{} and a pair {}{}", wrong_count(game_, count), 2 * size_,
                                    extra ? "; an index or answer column needs a header or "
                                            "--columns, and a count of pairs needs its own line"
                                          : ""));
}

void PairParser::add_tokens() {
  std::size_t index = numbers_ % size_;
  if (numbers_ == 0)
    starts_like_header_ = tokens_.size() == 2 * size_ && numbers_the_pieces(tokens_, size_ / 2);
  if (keep_ != Keep::kSquares) since_mark_.append_range(tokens_);
  for (const std::string_view token : tokens_) {
    ++numbers_;
    set_coordinate(game_, squares_, index, token);
    if (++index < size_) continue;
    index = 0;
    if (keep_ == Keep::kTotals && !may_be_in_header()) continue;
    try {
      const Position start = std::exchange(position_, Position(squares_));
      if (pending() == 0 && keep_ != Keep::kTotals) batch_.pairs.push_back({start, position_});
    } catch (const InvalidArgument& fault) {
      // Where a position spans lines, a lost line can put a piece on another's square.
      if (part_ != 0) throw InputFault(line_, fault.what(), true);
      throw;
    }
    if (keep_ == Keep::kSquares) std::ranges::copy(squares_, std::back_inserter(batch_.squares));
  }
}

// A fault near the top may come from a header row that holds numbers, as a pivot table's does.
std::string PairParser::with_hint(const std::string& cause) const {
  const bool is_likely =
      may_be_in_header() || (numbers_ <= 2 * size_ && numbers_the_pieces(tokens_in(first_row_), 1));
  if (!is_likely) return cause;
  return cause +
         "; if the first row of numbers only numbers the pieces or the columns, put # before it "
         "and give --columns";
}

void PairParser::fail_total(std::uint64_t line, const std::string& cause) const {
  if (!first_fault_) throw InputFault(line, cause, true);
  // A faulty last line, such as one that is cut short, explains the total by itself.
  if (first_fault_->line == last_line_) throw InputFault(*first_fault_);
  throw InputFault(first_fault_->line, format_text("{}; also, {}", first_fault_->what(), cause),
                   true);
}

void PairParser::fail_no_target() const {
  const std::string rule = "a pair is two positions of " + game_.name();
  if (!joined_lines_)
    throw InputFault(last_line_, with_hint("a start position with no target; " + rule));
  fail_total(
      0, format_text("an odd number of positions up to line {}, so a line is missing or extra; {}",
                     last_line_, rule));
}

void PairParser::finish(std::string_view rest) {
  const std::string last = std::string(rest) + '\n';
  feed(rest = last, SIZE_MAX);
  if (!rest.empty()) throw InputFault(line_, "a quote is not closed");
  if (!in_data_ && !lone_.empty()) begin_data(lone_[0].text, lone_.size() % (2 * size_) == 1);
  if (!in_data_ && last_line_ != 0) {
    throw InputFault(last_line_,
                     format_text("there is text but no pair; a pair is {} numbers, the row and "
                                 "column of each piece at the start and at the target",
                                 2 * size_));
  }
  if (const std::uint64_t left = numbers_ % size_; left != 0) {
    fail_total(
        0, "the input ends after " + wrong_count(game_, left) + ", so a line is missing or extra");
  }
  if (pending() != 0) fail_no_target();
  if (const std::uint64_t found = numbers_ / (2 * size_); count_ && *count_ != found) {
    fail_total(lone_[0].line, format_text("{} announced, {} found; correct the count or remove it",
                                          counted(*count_, "pair"), grouped(found)));
  }
}

}  // namespace solitaire::cli
