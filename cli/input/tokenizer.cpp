#include "cli/input/tokenizer.hpp"

#include <algorithm>
#include <array>

#include <cstdlib>

#include "cli/output/text.hpp"
#include "solitaire/errors.hpp"

namespace solitaire::cli {
namespace {

enum class Kind : std::uint8_t { kToken, kSpace, kTab, kComma, kComment };

inline Kind kind_at(std::string_view text, std::size_t index) {
  static constexpr auto kKinds = [] {
    std::array<Kind, 256> kinds{};
    for (const char32_t byte : std::u32string_view(U" \v\f\r\n\x1A\"'`()[]{}"))
      kinds[byte] = Kind::kSpace;
    kinds[','] = kinds[';'] = kinds['|'] = Kind::kComma;
    kinds['\t'] = Kind::kTab;
    kinds['#'] = Kind::kComment;
    return kinds;
  }();
  if (text[index] == '/' && text.substr(index).starts_with("//")) return Kind::kComment;
  return kKinds[static_cast<std::uint8_t>(text[index])];
}

// What a character from a web page or a word processor stands for, or 0.
char ascii_for(std::string_view character) {
  const auto in = [&](const char* low, const char* high) {
    return character.size() == 3 && character >= low && character <= high;
  };
  if (in("\uFF10", "\uFF19")) return static_cast<char>('0' + (character[2] & 0xF));
  if (is_one_of(character, " \uFF0C \uFF1B \u3001 ")) return ',';
  const bool space = in("\u2000", "\u200F") || in("\u2018", "\u201F") ||
                     is_one_of(character, " \u00A0 \u202F \u3000 \uFF08 \uFF09 \uFEFF ");
  return space ? ' ' : '\0';
}

// Read as a comment, "#N/A" would hide its row. In other languages only the next cell tells
// "#WERT!" from "#TODO!".
bool starts_with_error(std::string_view text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t,;|\""));
  if (is_one_of(word, " #N/A #DIV/0! #NAME? #NULL! #NUM! #REF! #VALUE! #SPILL! #ERROR! #NV #N/D "))
    return true;
  const std::size_t next = text.find_first_not_of("\t,;|\"", word.size());
  return (word.ends_with('!') || word.ends_with('?')) && std::ranges::none_of(word, is_lower) &&
         next < text.size() && (is_digit(text[next]) || text[next] == '#');
}

}  // namespace

bool is_one_of(std::string_view word, std::string_view list) {
  return list.find(' ' + std::string(word) + ' ') != std::string_view::npos;
}

std::string_view to_ascii(std::string_view text, std::string& storage) {
  std::uint8_t bits = 0;
  for (const char byte : text) bits |= static_cast<std::uint8_t>(byte);
  if (bits < 0x80) return text;
  storage.clear();
  while (!text.empty()) {
    const std::size_t size = text.starts_with("\u00A0") ? 2 : 3;
    const char ascii = (text[0] & 0xC0) == 0xC0 ? ascii_for(text.substr(0, size)) : '\0';
    storage += ascii != 0 ? ascii : text[0];
    text.remove_prefix(ascii != 0 ? size : 1);
  }
  return storage;
}

std::optional<double> number_in(std::string_view token) {
  if (token.empty() || token.size() > 64 ||
      token.find_first_not_of("0123456789+-.eE") != std::string_view::npos) {
    return std::nullopt;
  }
  const std::string text(token);
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  return *end == '\0' ? std::optional(value) : std::nullopt;
}

void fail_not_whole(std::string_view token) {
  throw InvalidArgument('\'' + excerpt(token) +
                        (number_in(token)
                             ? "' is not a whole number"
                             : "' is not a number; other text belongs after a #, or in a column "
                               "of its own under a header that names the coordinates"));
}

std::string_view Tokenizer::scan(std::string_view& text) {
  if (at_token) *this = {.after_token = true};
  const std::string_view all = text;
  for (std::size_t start = 0; start < all.size() && !in_comment; ++start) {
    const Kind kind = kind_at(all, start);
    if (kind == Kind::kToken) {
      std::size_t end = start + 1;
      while (end < all.size() && kind_at(all, end) == Kind::kToken) ++end;
      text.remove_prefix(end);
      at_token = true;
      return {all.data() + start, end - start};
    }
    cells += kind == Kind::kTab || kind == Kind::kComma;
    commas += kind == Kind::kComma;
    in_comment = kind == Kind::kComment;
    if (in_comment && (cells > 0 || !after_token) && starts_with_error(all.substr(start))) {
      throw InvalidArgument(
          "a cell holds a spreadsheet error such as #N/A; if this is a comment, put a space after "
          "the #");
    }
  }
  return {};
}

std::vector<std::string_view> tokens_in(std::string_view line) {
  std::vector<std::string_view> tokens;
  Tokenizer tokenizer;
  for (std::string_view token; !(token = tokenizer.next(line)).empty();) tokens.push_back(token);
  return tokens;
}

}  // namespace solitaire::cli
