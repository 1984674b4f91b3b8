#pragma once

#include <cstdint>
#include <string>

#include "cli/input/token.hpp"
#include "solitaire/game.hpp"

namespace solitaire::cli {

/// The token for a message: quoted, cut short, and free of control characters.
std::string quoted(const Token& token);

/// Throws InputFault unless the token is a whole number.
void require_whole_number(const Token& token);

/// Such as "7 numbers where a position of 4 pieces on 8x8 has 8".
std::string wrong_count(const Game& game, std::uint64_t count);

/// Makes positions of rows and columns in turn.
class PositionBuilder {
 public:
  explicit PositionBuilder(const Game& game) : game_(game) {}

  /// Takes a whole number and returns the position that it completes, or else the empty one. Throws
  /// InputFault for a square that is off the board or taken.
  Position add(const Token& token);

  /// The numbers in a position.
  [[nodiscard]] std::uint64_t size() const {
    return 2 * static_cast<std::uint64_t>(game_.pieces());
  }

  /// The numbers taken since the last whole position.
  [[nodiscard]] std::uint64_t pending() const { return pending_; }

 private:
  Game game_;
  Position position_;
  int row_ = 0;
  std::uint64_t pending_ = 0;
};

}  // namespace solitaire::cli
