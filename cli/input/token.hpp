#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "solitaire/errors.hpp"

namespace solitaire::cli {

/// The text between two separators.
struct Token {
  /// No number needs more, so only this much is kept.
  static constexpr std::size_t kMaxText = 64;

  std::string text;
  bool cut_short = false;
  /// Set if the whole token is a number.
  std::optional<double> value;
  std::uint64_t line = 1;
  /// Bytes before it on its line.
  std::uint64_t offset = 0;
  /// Commas, tabs and their like before it on its line.
  std::uint64_t cell = 0;
  bool after_empty_cell = false;
  bool in_comment = false;
};

/// Where tokens go.
class TokenSink {
 public:
  virtual ~TokenSink() = default;
  virtual void add(const Token& token) = 0;
  /// `last_cell` is what Token::cell would be at the end of the line.
  virtual void end_line(std::uint64_t last_cell) = 0;
};

/// A fault in the input. The message gives the cause; the reader adds the place.
struct InputFault : Error {
  InputFault(std::uint64_t at, const std::string& cause) : Error(cause), line(at) {}

  std::uint64_t line;
};

}  // namespace solitaire::cli
