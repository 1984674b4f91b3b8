#include "cli/input/pair_parser.hpp"

#include <algorithm>
#include <utility>

#include "cli/output/text.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::cli {
namespace {

constexpr std::size_t kPartBytes = 1 << 15;
constexpr std::size_t kMaxTitle = 1 << 16;
constexpr double kMaxCount = 1e15;  // Larger counts are not exact as doubles.

// The text up to the first line end. The blocks keep the search for a kind of line end that the
// file does not use from running far.
std::string_view first_line(std::string_view text) {
  constexpr std::size_t kBlock = 1024;
  for (std::size_t start = 0; start < text.size(); start += kBlock) {
    const std::string_view block = text.substr(start, kBlock);
    const std::size_t feed = block.find('\n');
    const std::size_t end = std::min(feed, block.substr(0, feed).find('\r'));
    if (end != std::string_view::npos) return text.substr(0, start + end);
  }
  return text;
}

// The start of a long line, cut before a character that is no part of a number.
std::string_view first_part(std::string_view line) {
  std::size_t end = line.find_last_not_of("0123456789+-.eE/");
  if (end == std::string_view::npos) return line;
  while (end > 0 && (line[end] & 0xC0) == 0x80) --end;
  return end == 0 ? line : line.substr(0, end);
}

}  // namespace

// Also takes back the pairs of a faulty line.
template <typename Step>
void PairParser::with_line_in_faults(Step step) {
  valid_pairs_ = pairs_.size();
  try {
    step();
  } catch (const Error& fault) {
    pairs_.resize(valid_pairs_);
    if (dynamic_cast<const InputFault*>(&fault) != nullptr) throw;
    throw InputFault(line_, fault.what());
  }
}

void PairParser::feed(std::string_view& text, std::size_t enough) {
  mark_ = nullptr;
  while (!text.empty() && pairs_.size() < enough) {
    if (std::exchange(after_return_, false) && text[0] == '\n') {
      text.remove_prefix(1);
      continue;
    }
    const std::string_view before = text;
    bool taken = false;
    with_line_in_faults([&] {
      taken = take_next(text, enough);
      if (!taken && text.size() >= kMaxLine) {
        throw InvalidArgument("this row is longer than 512 KiB, or a quote in it is not closed");
      }
    });
    if (!taken) return;
    after_return_ = before.substr(0, before.size() - text.size()).ends_with('\r');
  }
}

// Returns false if it needs more text.
bool PairParser::take_next(std::string_view& text, std::size_t enough) {
  if (table_) {
    std::string_view rest = text.substr(0, kMaxLine);
    const std::uint64_t lines = table_->take_rows(rest, enough - pairs_.size());
    text = {rest.data(), text.data() + text.size()};
    line_ += lines;
    return lines != 0;
  }
  if (in_data_ && take_repeats(text, enough)) return true;
  const std::size_t limit = lines_.in_line() ? kPartBytes : kMaxLine;
  std::string_view line = first_line(text.substr(0, limit));
  const bool ends = line.size() < limit;
  if (ends && line.size() == text.size()) return false;
  if (line.find('\0') != std::string_view::npos) {
    throw InvalidArgument(
        "this is not UTF-8 text (it may be UTF-16, a spreadsheet or compressed); save it as UTF-8, "
        "or as \"CSV UTF-8\"");
  }
  if (!in_data_ && ends) return take_preamble_line(text, line);
  if (!in_data_) begin_data({}, lone_.size() == 1);
  if (!ends) line = first_part(line);
  lines_.add(line, line_, ends);
  line_ += ends;
  text.remove_prefix(line.size() + ends);
  return true;
}

bool PairParser::take_repeats(std::string_view& text, std::size_t enough) {
  if (builder_.pending() != 0 || lines_.in_line()) return false;
  if (builder_.total() != total_at_mark_) {
    const std::string_view seen(mark_ != nullptr ? mark_ : text.data(), text.data());
    // Repeats of text that starts with LF and ends with CR would have fewer lines.
    if (!seen.empty() && !(seen.starts_with('\n') && seen.ends_with('\r')) &&
        shape_.learn(builder_.game(), seen, {&seen, 1})) {
      shape_lines_ = count_lines(seen);
    }
    mark_ = text.data();
  }
  const std::size_t repeats = builder_.add_repeats(shape_, text, enough - pairs_.size());
  if (repeats != 0) mark_ = nullptr;
  total_at_mark_ = builder_.total();
  line_ += repeats * shape_lines_;
  return repeats != 0;
}

// Takes a title, a header or a count. Leaves the first line of data for its reader.
bool PairParser::take_preamble_line(std::string_view& text, std::string_view line) {
  if (constexpr std::string_view kMark = "\uFEFF"; line.starts_with(kMark)) {
    text.remove_prefix(kMark.size());
    return true;
  }
  std::string storage;
  std::string_view row = to_ascii(line.substr(0, kMaxTitle), storage);
  if (!is_comment(row) && (header_ || is_title(row))) {
    line = first_row(text.substr(0, kMaxLine), line);
    if (line.size() >= std::min(text.size(), kMaxLine)) return false;
    row = to_ascii(line.substr(0, kMaxTitle), storage);
  }
  const bool is_claimed = header_ && header_->claims(row);
  const Cells tokens = is_claimed ? Cells() : tokens_in(row);
  if (tokens.size() == 1 && (!lone_.empty() || number_in(tokens[0]))) {
    hold_lone_token(tokens[0]);
  } else if (is_claimed || (!tokens.empty() && (lone_.size() > 1 || !is_title(row)))) {
    begin_data(lone_.size() > 1 ? lone_[1].text : row, lone_.size() == 1);
    return true;
  } else if (std::ranges::any_of(row,
                                 [](char byte) { return is_letter(byte) || is_digit(byte); })) {
    const Header header(row, line_, builder_.size() / 2);
    if (!header_ || header.rank() >= header_->rank()) header_ = header;
    if (first_text_line_ == 0) first_text_line_ = line_;
  }
  line_ += count_lines(line) + 1;
  text.remove_prefix(line.size() + 1);
  return true;
}

void PairParser::hold_lone_token(std::string_view token) {
  lone_.push_back({std::string(token), line_});
  const double first = whole_number(lone_[0].text);
  if (lone_.size() == 1) return;
  const bool counted = first > builder_.game().rows();
  const auto after_first = static_cast<double>(lone_.size() - 1);
  if (counted || after_first > first * 2 * static_cast<double>(builder_.size())) {
    begin_data(token, counted);
  }
}

void PairParser::begin_data(std::string_view row, bool counted) {
  in_data_ = true;
  if (const auto layout = header_ && !row.empty() ? header_->layout(row) : std::nullopt) {
    if (lone_.size() <= 1) table_.emplace(*layout, builder_);
  }
  if (counted) {
    const double count = whole_number(lone_[0].text);
    if (count < 0 || count > kMaxCount) {
      throw InputFault(lone_[0].line, format_text("'{}' is neither a position nor a count of pairs",
                                                  excerpt(lone_[0].text)));
    }
    count_ = static_cast<std::uint64_t>(count);
  }
  for (const LoneToken& token : std::span(lone_).subspan(counted)) {
    valid_pairs_ = pairs_.size();
    const std::uint64_t line = std::exchange(line_, token.line);
    lines_.add(token.text, token.line);
    line_ = line;
  }
}

void PairParser::finish(std::string_view rest) {
  const std::string last = std::string(rest) + '\n';
  feed(rest = last, SIZE_MAX);
  if (!rest.empty()) throw InputFault(line_, "a quote is not closed");
  if (!in_data_ && !lone_.empty()) {
    with_line_in_faults([&] { begin_data({}, lone_.size() % (2 * builder_.size()) == 1); });
  }
  if (!in_data_ && first_text_line_ != 0) {
    throw InputFault(first_text_line_,
                     format_text("there is text but no pair; a pair is {} numbers, the row and "
                                 "column of each piece at the start and at the target",
                                 2 * builder_.size()));
  }
  lines_.finish();
  if (count_ && builder_.total() != *count_) {
    throw InputFault(lone_[0].line,
                     format_text("{} announced, {} found; correct the count or remove it",
                                 counted(*count_, "pair"), grouped(builder_.total())),
                     true);
  }
}

}  // namespace solitaire::cli
