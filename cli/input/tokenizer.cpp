#include "cli/input/tokenizer.hpp"

#include <algorithm>
#include <cstdlib>

#include "cli/input/words.hpp"

namespace solitaire::cli {
namespace {

// The three-byte characters that web pages and word processors put between numbers.
constexpr bool is_wide_space(std::uint32_t utf8) {
  return (utf8 >= 0xE28080 && utf8 <= 0xE2808F) ||  // Spaces of every width.
         (utf8 >= 0xE28098 && utf8 <= 0xE2809F) ||  // Curly quotes.
         utf8 == 0xE280AF || utf8 == 0xE38080 ||    // Narrow and ideographic spaces.
         utf8 == 0xEFBC88 || utf8 == 0xEFBC89 ||    // Full-width brackets.
         utf8 == 0xEFBBBF;                          // The byte-order mark.
}

constexpr bool is_wide_comma(std::uint32_t utf8) {
  return utf8 == 0xEFBC8C || utf8 == 0xEFBC9B || utf8 == 0xE38081;
}

// "#N/A", "#REF!" and their like in any language. As comments they would drop a line unseen.
bool is_spreadsheet_error(std::string_view after_hash) {
  const bool capitals =
      std::ranges::none_of(after_hash, is_lower) && std::ranges::all_of(after_hash, is_ascii);
  return capitals && (after_hash.ends_with('!') || after_hash.ends_with('?') ||
                      after_hash.starts_with("N/") || after_hash == "NV");
}

constexpr std::uint32_t kWideZero = 0xEFBC90;
constexpr std::uint32_t kNoBreakSpace = 0xC2A0;
constexpr std::uint32_t kTwoSlashes = '/' << 8 | '/';
constexpr char kDosEndMark = '\x1A';

}  // namespace

std::optional<double> number_in(const std::string& text) {
  if (text.empty() || text.find_first_not_of("0123456789+-.eE") != std::string::npos)
    return std::nullopt;
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  return *end == '\0' ? std::optional(value) : std::nullopt;
}

bool Tokenizer::feed_line(std::string_view& text) {
  if (after_return_ && !text.empty()) {
    after_return_ = false;
    if (text.starts_with('\n')) text.remove_prefix(1);
  }
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char byte = text[index];
    if (byte != '\n' && byte != '\r') {
      take(byte);
      ++offset_;
      continue;
    }
    const bool both = text.substr(index).starts_with("\r\n");
    after_return_ = byte == '\r' && index + 1 == text.size();
    text.remove_prefix(index + (both ? 2 : 1));
    end_line();
    return true;
  }
  text = {};
  return false;
}

void Tokenizer::skip_lines(std::uint64_t count, char last_byte) {
  token_.line += count;
  after_return_ = last_byte == '\r';
}

void Tokenizer::take(char byte) {
  switch (byte) {
    case '\0':
      throw InputFault(line(),
                       "this is not UTF-8 text (it may be UTF-16, a spreadsheet or compressed); "
                       "save it as UTF-8, or as \"CSV UTF-8\"");
    case ' ':
    case '\v':
    case '\f':
    case kDosEndMark:
    case '"':
    case '\'':
    case '(':
    case ')':
    case '[':
    case ']':
    case '{':
    case '}':
      return separate(Separator::kSpace, 0);
    case '\t':
      return separate(Separator::kTab, 0);
    case ',':
    case ';':
    case '|':
      return separate(Separator::kCell, 0);
    case '#':
      return separate(Separator::kHash, 0);
    default:
      break;
  }
  if (token_bytes_++ == 0) token_.offset = offset_;
  if (token_.text.size() < Token::kMaxText) token_.text += byte;

  // A character of several bytes is known only at its last.
  recent_bytes_ = (recent_bytes_ << 8 | static_cast<std::uint8_t>(byte)) & 0xFFFFFF;
  if (is_digit(byte)) return;
  if ((recent_bytes_ & 0xFFFF) == kNoBreakSpace) return separate(Separator::kSpace, 2);
  if ((recent_bytes_ & 0xFFFF) == kTwoSlashes) return separate(Separator::kSlashes, 2);
  if (is_wide_space(recent_bytes_)) return separate(Separator::kSpace, 3);
  if (is_wide_comma(recent_bytes_)) return separate(Separator::kCell, 3);
  if (const std::uint32_t digit = recent_bytes_ - kWideZero;
      digit < 10 && token_bytes_ == token_.text.size()) {
    token_bytes_ -= 2;
    token_.text.resize(token_bytes_);
    token_.text.back() = static_cast<char>('0' + digit);
  }
}

void Tokenizer::separate(Separator separator, std::size_t bytes_in_token) {
  token_bytes_ -= bytes_in_token;
  end_token();
  if (separator == Separator::kHash && !token_.in_comment && cell_of_last_token_ != token_.cell) {
    after_leading_hash_ = offset_ + 1;
  }
  if (separator == Separator::kHash || separator == Separator::kSlashes) token_.in_comment = true;
  if (separator == Separator::kTab || separator == Separator::kCell) ++token_.cell;
  if (separator == Separator::kCell) {
    token_.after_empty_cell = cell_is_empty_;
    cell_is_empty_ = true;
  }
}

void Tokenizer::end_token() {
  if (token_bytes_ > 0) {
    token_.cut_short = token_bytes_ > token_.text.size();
    if (token_bytes_ < token_.text.size()) token_.text.resize(token_bytes_);
    if (token_.in_comment && token_.offset == after_leading_hash_ &&
        is_spreadsheet_error(token_.text)) {
      throw InputFault(line(),
                       "a cell holds a spreadsheet error such as #N/A; if this is a comment, put a "
                       "space after the #");
    }
    if (token_bytes_ == 1 && is_digit(token_.text[0])) {
      token_.value = token_.text[0] - '0';
    } else {
      token_.value = token_.cut_short ? std::nullopt : number_in(token_.text);
    }
    sink_.add(token_);
    cell_of_last_token_ = token_.cell;
    token_.after_empty_cell = cell_is_empty_ = false;
  }
  token_.text.clear();
  token_bytes_ = 0;
  recent_bytes_ = 0;
}

void Tokenizer::end_line() {
  end_token();
  sink_.end_line(token_.cell);
  ++token_.line;
  token_.in_comment = token_.after_empty_cell = cell_is_empty_ = false;
  token_.cell = offset_ = after_leading_hash_ = 0;
  cell_of_last_token_ = kNone;
}

}  // namespace solitaire::cli
