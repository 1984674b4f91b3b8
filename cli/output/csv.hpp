#pragma once

#include "cli/input/pair_parser.hpp"

namespace solitaire::cli {

/// Writes each row of the input back as RFC 4180 has it, followed by its answer.
class CsvWriter {
 public:
  /// `fields` names the columns that follow "reachable".
  explicit CsvWriter(Names fields) : fields_(std::move(fields)) {}

  /// Joins lines of answers, such as "YES 7", to the batch's rows from `first` on. Thread-safe.
  [[nodiscard]] std::string rows(const Batch& batch, std::size_t first,
                                 std::string_view answers) const;

  /// Returns the header on the first call, and then nothing. `table` is null for plain input.
  /// Throws InvalidArgument if the file has other columns than the first.
  std::string header_before(const Table* table, const std::string& file);

  /// Returns a header if none has been written, since an empty file is no table.
  std::string header_if_empty() { return names_.empty() ? header_before(nullptr, "") : ""; }

 private:
  Names fields_;
  Names names_;
};

}  // namespace solitaire::cli
