#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "cli/input/line_shape.hpp"
#include "cli/input/pair_builder.hpp"
#include "cli/input/preamble.hpp"
#include "cli/input/tokenizer.hpp"

namespace solitaire::cli {

/// Turns one file's text, in pieces of any size, into pairs. docs/input.md gives the rules.
///
/// After it throws InputFault, `pairs` holds all that came before the fault and the parser is
/// spent.
class PairParser final : private TokenSink {
 public:
  PairParser(const Game& game, std::vector<Pair>& pairs)
      : pairs_(pairs), builder_(game, pairs), preamble_(game, builder_), shape_(game) {}

  /// Takes text off the front of `text` until it is empty or there are `enough` pairs.
  void feed(std::string_view& text, std::size_t enough);

  void finish();

 private:
  void add(const Token& token) override;
  void end_line(std::uint64_t last_cell) override { preamble_.end_line(last_cell); }

  void feed_shaped_lines(std::string_view& text, std::size_t enough);
  void feed_line(std::string_view& text);

  std::vector<Pair>& pairs_;
  PairBuilder builder_;
  Preamble preamble_;
  Tokenizer tokenizer_{*this};
  LineShape shape_;
  // Of the line being tokenized: whether it can become the shape, and its digits' places.
  bool learnable_ = false;
  std::vector<std::uint16_t> digits_;
};

}  // namespace solitaire::cli
