// Writes each row of the input back as RFC 4180 has it, followed by its answer.
#pragma once

#include "cli/input/pair_parser.hpp"

namespace solitaire::cli {

/// Ends each of the batch's rows from `first` on with a line of `answers`, from csv_lines().
std::string csv_rows(const Batch& batch, std::size_t first, std::string_view answers);

/// The one header above the rows of all files.
class CsvHeader {
 public:
  explicit CsvHeader(Names answer_names) : answer_names_(std::move(answer_names)) {}

  /// Returns the header on the first call, and then nothing. `table` is null for plain input.
  /// Throws InvalidArgument if the file has other columns than the first.
  std::string before(const Table* table, const std::string& file);

  /// Returns a header if none has been written, since an empty file is no table.
  std::string if_missing() { return names_.empty() ? before(nullptr, "") : ""; }

 private:
  Names answer_names_;
  Names names_;
};

}  // namespace solitaire::cli
