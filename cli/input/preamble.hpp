#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "cli/input/pair_builder.hpp"
#include "cli/input/token.hpp"

namespace solitaire::cli {

/// Takes what comes before the pairs, namely titles, headers and a count of pairs, and passes the
/// rest on. Throws InputFault.
class Preamble final : public TokenSink {
 public:
  Preamble(const Game& game, PairBuilder& pairs)
      : rows_(game.rows()), pieces_(static_cast<std::size_t>(game.pieces())), pairs_(pairs) {}

  void add(const Token& token) override;
  void end_line(std::uint64_t last_cell) override;
  void finish();

  /// Whether everything now goes straight to the pairs.
  [[nodiscard]] bool is_over() const { return over_; }

 private:
  void judge_line();
  void hold_lone_token();
  void begin_data(bool counted, std::size_t width);

  int rows_;
  std::size_t pieces_;
  PairBuilder& pairs_;
  bool over_ = false;
  bool skipping_line_ = false;
  std::uint64_t first_text_line_ = 0;

  std::vector<Token> line_;
  std::vector<Token> comment_;
  std::vector<Token> last_title_;
  // A number alone on the first line is a count, unless every number has a line of its own. Then
  // only the total tells, so such lines wait here until it does.
  std::vector<Token> lone_;
};

}  // namespace solitaire::cli
