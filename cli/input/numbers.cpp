#include "cli/input/numbers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "cli/output/text.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::cli {
namespace {

// Web pages and word processors have their own spaces, quotes, commas and brackets, outside ASCII.
std::size_t wide_separator_size(std::string_view text) {
  if (text.starts_with("\u00A0")) return 2;
  const std::string_view wide = text.substr(0, 3);
  const bool separates =
      (wide >= "\u2000" && wide <= "\u200F") || (wide >= "\u2018" && wide <= "\u201F") ||
      is_one_of(wide, " \u202F \u205F \u3000 \u3001 \uFEFF \uFF08 \uFF09 \uFF0C \uFF1B ");
  return separates && wide.size() == 3 ? 3 : 0;
}

constexpr std::size_t kEnd = 4;

// Returns the size of the separator that starts the text, 0 if a token starts it, or kEnd if the
// line's tokens end here.
inline std::size_t separator_size(std::string_view text) {
  static constexpr auto kSizes = [] {
    std::array<std::uint8_t, 128> sizes{};
    for (const char32_t byte : std::u32string_view(U" \t\v\f\x1A,;|\"'`()[]{}")) sizes[byte] = 1;
    sizes['\n'] = sizes['\r'] = sizes['#'] = kEnd;
    return sizes;
  }();
  if (text.empty() || (text[0] == '/' && text.starts_with("//"))) return kEnd;
  const auto byte = static_cast<std::uint8_t>(text[0]);
  return byte < kSizes.size() ? kSizes[byte] : wide_separator_size(text);
}

// A spreadsheet's error, such as "#N/A", must not pass for a comment, which would hide its row. An
// error in another language, such as "#WERT!", differs from "#TODO!" in that another cell follows.
bool starts_with_error(std::string_view text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n,;|\""));
  const std::size_t next = text.find_first_not_of("\t,;|\"", word.size());
  return word.starts_with("#DIV/") ||
         is_one_of(word, " #N/A #NAME? #NULL! #NUM! #REF! #VALUE! #SPILL! #ERROR! #NV #N/D ") ||
         ((word.ends_with('!') || word.ends_with('?')) && next < text.size() &&
          (is_digit(text[next]) || text[next] == '#'));
}

}  // namespace

bool is_comment(std::string_view line) {
  return trimmed(line).starts_with('#') || trimmed(line).starts_with("//");
}

bool is_one_of(std::string_view word, std::string_view list) {
  return list.contains(' ' + std::string(word) + ' ');
}

std::uint64_t count_lines(std::string_view text) {
  std::uint64_t lines = 0;
  for (char before = 0; const char byte : text) {
    lines += byte == '\r' || (byte == '\n' && before != '\r');
    before = byte;
  }
  return lines;
}

std::string_view split_tokens(std::string_view text, Tokens& tokens, std::size_t most) {
  for (std::size_t size = 0; tokens.size() < most && (size = separator_size(text)) != kEnd;) {
    text.remove_prefix(size);
    if (size != 0) continue;
    const char* const start = text.data();
    do text.remove_prefix(1);
    while (separator_size(text) == 0);
    tokens.emplace_back(start, text.data());
  }
  if (text.starts_with('#') && starts_with_error(text)) {
    throw InvalidArgument(
        "a cell holds a spreadsheet error such as #N/A; if this is a comment, put a space after "
        "the #");
  }
  return text;
}

Tokens tokens_in(std::string_view line) {
  Tokens tokens;
  split_tokens(line, tokens);
  return tokens;
}

std::optional<double> number_in(std::string_view token) {
  if (token.empty() || token.size() > 64) return std::nullopt;
  std::string text(token);
  // Chinese and Japanese keyboards type full-width digits, from U+FF10.
  for (std::size_t at = 0; (at = text.find("\xEF\xBC", at)) != std::string::npos; ++at) {
    const auto digit = static_cast<char>(text[at + 2] - '\x90' + '0');
    if (is_digit(digit)) text.replace(at, 3, 1, digit);
  }
  if (text.find_first_not_of("0123456789+-.eE") != std::string::npos) return std::nullopt;
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  return *end == '\0' ? std::optional(value) : std::nullopt;
}

double whole_number(std::string_view token) {
  const std::optional<double> value = number_in(token);
  if (value && *value == std::trunc(*value)) return *value;
  throw InvalidArgument('\'' + excerpt(token) +
                        (value ? "' is not a whole number"
                               : "' is not a number; other text belongs after a #, or in a column "
                                 "that the header or --columns sets apart"));
}

void check_numbers(std::span<const std::string_view> tokens, std::size_t group) {
  // In "4,0;5,0", a comma and zeros follow each number, and something else separates the numbers.
  bool has_decimal_commas = !tokens.empty() && tokens.size() % (2 * group) == 0;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const std::string_view token = tokens[index];
    if (token.size() > 1 || !is_digit(token[0])) whole_number(token);
    if (!has_decimal_commas || index == 0) continue;
    const bool after_comma = std::string_view(tokens[index - 1].end(), token.begin()) == ",";
    const bool is_zero = token.find_first_not_of('0') == std::string_view::npos;
    has_decimal_commas = index % 2 == 1 ? after_comma && is_zero : !after_comma;
  }
  if (has_decimal_commas) {
    throw InvalidArgument(
        format_text("'{},{}' has a decimal comma; write whole numbers, or use a decimal point",
                    excerpt(tokens[0]), excerpt(tokens[1])));
  }
}

void set_coordinate(const Game& game, std::span<Square> squares, std::size_t index,
                    std::string_view token) {
  const bool is_row = index % 2 == 0;
  const double value =
      token.size() == 1 && is_digit(token[0]) ? token[0] - '0' : whole_number(token);
  if (value < 1 || value > (is_row ? game.rows() : game.columns())) {
    const std::string range = game.rows() == game.columns()
                                  ? format_text("rows and columns run from 1 to {}", game.rows())
                                  : format_text("rows run from 1 to {} and columns from 1 to {}",
                                                game.rows(), game.columns());
    throw InvalidArgument(format_text("{} {} is off the board; {} (the game is {})",
                                      is_row ? "row" : "column", excerpt(token), range,
                                      game.name()));
  }
  (is_row ? squares[index / 2].row : squares[index / 2].column) = static_cast<int>(value);
}

std::string wrong_count(const Game& game, std::uint64_t count) {
  return format_text("{} where a position of {} has {}", counted(count, "number"), game.name(),
                     2 * game.pieces());
}

Position parse_position(const Game& game, const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) line += word + ' ';
  std::ranges::replace_if(line, is_line_end, ' ');
  const Tokens tokens = tokens_in(line);
  std::vector<Square> squares(static_cast<std::size_t>(game.pieces()));
  check_numbers(tokens, 2 * squares.size());
  if (tokens.size() != 2 * squares.size()) throw InvalidArgument(wrong_count(game, tokens.size()));
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    set_coordinate(game, squares, index, tokens[index]);
  }
  return Position(squares);
}

}  // namespace solitaire::cli
