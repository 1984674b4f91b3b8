#include "cli/input/pair_parser.hpp"

namespace solitaire::cli {

void PairParser::feed(std::string_view& text, std::size_t enough) {
  while (!text.empty() && pairs_.size() < enough) {
    if (shape_.bytes() != 0 && tokenizer_.at_line_start()) feed_shaped_lines(text, enough);
    if (pairs_.size() < enough) feed_line(text);
  }
}

void PairParser::finish() {
  tokenizer_.finish();
  preamble_.finish();
}

void PairParser::feed_shaped_lines(std::string_view& text, std::size_t enough) {
  const std::size_t bytes = shape_.bytes();
  const char* line = text.data();
  const char* const end = line + text.size();
  std::uint64_t number = tokenizer_.line();
  for (; static_cast<std::size_t>(end - line) >= bytes && pairs_.size() < enough &&
         shape_.matches(line);
       line += bytes, ++number) {
    const Position first = shape_.position(line, 0);
    const Position second = shape_.holds_pair() ? shape_.position(line, 1) : first;
    // The tokenizer will find what is wrong, and say so.
    if (first == Position() || second == Position()) break;
    builder_.add_position(first, number);
    if (shape_.holds_pair()) builder_.add_position(second, number);
  }
  if (line == text.data()) return;
  tokenizer_.skip_lines(number - tokenizer_.line(), line[-1]);
  text = {line, end};
}

void PairParser::feed_line(std::string_view& text) {
  const std::string_view before = text;
  learnable_ = preamble_.is_over() && tokenizer_.at_line_start();
  digits_.clear();
  // A blank line leaves the shape as it is.
  if (tokenizer_.feed_line(text) && learnable_ && !digits_.empty()) {
    shape_.learn(before.substr(0, before.size() - text.size()), digits_);
  }
}

void PairParser::add(const Token& token) {
  if (!token.in_comment) {
    shape_.forget();
    // A number that equals its first digit, such as 4.0 or 4e0, still does with another digit
    // there.
    learnable_ =
        learnable_ && token.offset < LineShape::kMaxBytes && token.value == token.text[0] - '0';
    if (learnable_) digits_.push_back(static_cast<std::uint16_t>(token.offset));
  }
  preamble_.add(token);
}

}  // namespace solitaire::cli
