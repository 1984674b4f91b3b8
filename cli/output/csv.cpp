#include "cli/output/csv.hpp"

#include <algorithm>

namespace solitaire::cli {
namespace {

// Text that grows step by step makes the allocator return and fetch pages again for every batch.
constexpr std::size_t kUsualTextBytes = 2 << 20;

// Spreadsheets also split at semicolons and tabs, and our own reader at bars.
bool needs_quotes(char byte) {
  return byte == ',' || byte == '"' || byte == ';' || byte == '\t' || byte == '|' ||
         is_line_end(byte);
}

// Appends a cell and a comma.
void append_cell(std::string& text, std::string_view cell) {
  const std::string_view word = trimmed(cell);
  const char first = word.empty() ? ' ' : word[0];
  // Quotes keep a row from passing for a comment, and an apostrophe keeps a spreadsheet from
  // running text as a formula.
  const bool is_quoted = first == '#' || first == '/' || std::ranges::any_of(cell, needs_quotes);
  const bool is_formula = first == '=' || first == '+' || first == '-' || first == '@';
  if (is_quoted) text += '"';
  if (is_formula && !number_in(word)) text += '\'';
  for (const char byte : cell) {
    if (byte == '"') text += '"';
    text += byte;
  }
  if (is_quoted) text += '"';
  text += ',';
}

}  // namespace

std::string csv_rows(const Batch& batch, std::size_t first, std::string_view answers) {
  std::string text;
  text.reserve(kUsualTextBytes);
  std::string buffer;
  Tokens cells;
  for (std::size_t index = first; !answers.empty(); ++index) {
    if (batch.table) {
      batch.table->dialect.split(batch.row(index), cells);
      cells.resize(batch.table->names.size());  // This drops a comment at the end.
      for (const std::string_view cell : cells) {
        // Most cells are plain numbers, which are copied several times faster without the checks.
        if (std::ranges::all_of(cell, [](char byte) { return is_digit(byte) || byte == '.'; })) {
          for (const char byte : cell) text += byte;
          text += ',';
        } else {
          append_cell(text, unquoted(cell, buffer));
        }
      }
    } else {
      (text += to_string(batch.pairs[index].from)) += ',';
      (text += to_string(batch.pairs[index].to)) += ',';
    }
    const std::size_t line_size = answers.find('\n') + 1;
    text += answers.substr(0, line_size);
    answers.remove_prefix(line_size);
  }
  return text;
}

std::string CsvHeader::before(const Table* table, const std::string& file) {
  const Names names = table != nullptr ? table->names : Names{"start", "target"};
  if (names == names_) return "";
  if (!names_.empty()) {
    throw InvalidArgument(file +
                          " has other columns than the files before it, and --csv writes one "
                          "header; answer it in a run of its own");
  }
  names_ = names;
  std::string text;
  for (std::string name : names) {
    // The answers keep their names, so that a script never reads old answers by mistake.
    const bool clashes = std::ranges::count(answer_names_, name) != 0;
    while (clashes && std::ranges::count(names, name) != 0) name.insert(0, "input_");
    append_cell(text, name);
  }
  for (const std::string& name : answer_names_) append_cell(text, name);
  text.back() = '\r';
  return text + '\n';
}

}  // namespace solitaire::cli
