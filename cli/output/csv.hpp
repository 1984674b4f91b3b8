// Writes each row of the input back as RFC 4180 has it, followed by its answer.
#pragma once

#include "cli/input/pair_parser.hpp"

namespace solitaire::cli {

/// Ends each of the batch's rows from `first` on with a line of `answers`, from csv_lines().
std::string csv_rows(const Batch& batch, std::size_t first, std::string_view answers);

/// Returns the header for the input's columns and those from csv_names().
std::string csv_header(const Names& names, const Names& answer_names);

}  // namespace solitaire::cli
