// Cutting text into tokens and reading them as coordinates. Faults throw InvalidArgument.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solitaire/game.hpp"

namespace solitaire::cli {

using Tokens = std::vector<std::string_view>;

constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool is_line_end(char byte) { return byte == '\n' || byte == '\r'; }

/// Whether `word` is in `list`, which has a space before and after each word.
bool is_one_of(std::string_view word, std::string_view list);

/// The line ends in the text, with CRLF as one.
std::uint64_t count_lines(std::string_view text);

/// Appends tokens until there are `most`, or a comment or a line end comes. Returns the rest.
std::string_view split_tokens(std::string_view text, Tokens& tokens, std::size_t most = SIZE_MAX);
Tokens tokens_in(std::string_view line);

/// The value of a token such as "4", "-0.5" or "4e0".
std::optional<double> number_in(std::string_view token);
double whole_number(std::string_view token);

/// Sets the row or column that is number `index` of a position.
void set_coordinate(const Game& game, std::span<Square> squares, std::size_t index,
                    std::string_view token);

/// Such as "7 numbers where a position of 4 pieces on 8x8 has 8".
std::string wrong_count(const Game& game, std::uint64_t count);

/// Reads one position from arguments, in any form that a line of a file may have.
Position parse_position(const Game& game, const std::vector<std::string>& words);

}  // namespace solitaire::cli
