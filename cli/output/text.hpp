// Wording for messages.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace solitaire::cli {

/// The start of someone else's text, with everything but printable ASCII written as \xNN.
std::string excerpt(std::string_view text, std::size_t limit = 24);

/// The text with its control characters replaced, so that it cannot steer a terminal.
std::string without_controls(std::string text);

/// The text as one word of a shell command.
std::string shell_word(std::string_view text);

/// Such as "79,920".
std::string grouped(std::uint64_t number);

/// Such as "1 pair" and "2,000 pairs".
std::string counted(std::uint64_t count, std::string_view noun);

/// Such as "147 MB", in powers of ten.
std::string byte_size(std::uint64_t bytes);

/// Such as "320 us", "1.4 s" and "3 min".
std::string duration(double seconds);

/// A line for each count, with its distance before it, such as "0 1", "1 16" and so on.
std::string counts_by_distance(std::span<const std::uint64_t> counts);

inline const char* yes_or_no(bool yes) { return yes ? "YES" : "NO"; }

}  // namespace solitaire::cli
