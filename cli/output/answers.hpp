// One line per answer, as text, as JSON or as CSV cells.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "solitaire/answers.hpp"

namespace solitaire::cli {

/// Writes lines such as `NO`, `YES`, `YES 2`, `YES 2 4,4-3,4 5,4-7,4` and `YES 7 280`.
std::string text_lines(AnswerSpan answers);

/// The pairs must belong to one game.
std::string json_lines(std::span<const Pair> pairs, AnswerSpan answers);

/// Writes the cells that end each row of a CSV file, such as `YES,1,"4,4-3,4"` and `NO,,`.
std::string csv_lines(AnswerSpan answers);

/// Returns the names of the cells that csv_lines() writes for this kind of answer.
std::vector<std::string> csv_names(AnswerSpan answers);

}  // namespace solitaire::cli
