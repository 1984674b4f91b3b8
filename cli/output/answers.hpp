// One line per pair, as text or as JSON.
#pragma once

#include <span>
#include <string>

#include "solitaire/answers.hpp"

namespace solitaire::cli {

/// Formats one kind of answer: bool, or an optional int, Path, BestMoves or PathCount.
template <typename Answer>
struct AnswerLines {
  /// Such as `YES`, `YES 2`, `YES 2 4,4-3,4 5,4-7,4` or `YES 7 280`; else `NO`.
  static std::string text(std::span<const Answer> answers);

  /// The pairs must belong to one game.
  static std::string json(std::span<const Pair> pairs, std::span<const Answer> answers);
};

}  // namespace solitaire::cli
