#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "cli/input/token.hpp"

namespace solitaire::cli {

/// The value of text such as "4", "-0.5" or "4e0".
std::optional<double> number_in(const std::string& text);

/// Cuts text into tokens and lines. It looks at one byte at a time, so it needs no more memory for
/// long input and does not care where buffers end.
///
/// Spaces of any kind, quotes and brackets only separate. Commas, semicolons and bars also end a
/// cell. `#` and `//` start a comment. A line ends at LF, CR or both.
class Tokenizer {
 public:
  explicit Tokenizer(TokenSink& sink) : sink_(sink) {}

  /// Takes bytes off the front of `text`, up to and with the first line end, and returns whether
  /// there was one. Throws InputFault for what cannot be text.
  bool feed_line(std::string_view& text);

  /// Ends a last line that has no line end.
  void finish() { end_line(); }

  [[nodiscard]] std::uint64_t line() const { return token_.line; }
  [[nodiscard]] bool at_line_start() const { return offset_ == 0 && !after_return_; }

  /// Accounts for whole lines that were read by other means.
  void skip_lines(std::uint64_t count, char last_byte);

 private:
  enum class Separator { kSpace, kTab, kCell, kHash, kSlashes };

  static constexpr std::uint64_t kNone = UINT64_MAX;

  void take(char byte);
  void separate(Separator separator, std::size_t bytes_in_token);
  void end_token();
  void end_line();

  TokenSink& sink_;
  Token token_;
  std::uint64_t token_bytes_ = 0;
  std::uint32_t recent_bytes_ = 0;
  std::uint64_t offset_ = 0;
  std::uint64_t after_leading_hash_ = 0;  // The offset after a # that starts a cell, or 0.
  std::uint64_t cell_of_last_token_ = kNone;
  bool cell_is_empty_ = false;
  bool after_return_ = false;
};

}  // namespace solitaire::cli
