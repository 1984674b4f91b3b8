#include "cli/output/csv.hpp"

#include <algorithm>
#include <array>

namespace solitaire::cli {
namespace {

// Text that grows step by step makes the allocator return and fetch pages again for every batch.
constexpr std::size_t kUsualTextBytes = 2 << 20;

constexpr std::uint8_t kNeedsQuotes = 1;
constexpr std::uint8_t kStartsFormula = 2;
constexpr std::uint8_t kStartsComment = 3;

// Spreadsheets also split at semicolons and tabs, and our own reader at bars.
constexpr auto kKinds = [] {
  std::array<std::uint8_t, 256> kinds{};
  for (const char32_t byte : std::u32string_view(U",\"\r\n;\t|")) kinds[byte] = kNeedsQuotes;
  for (const char32_t byte : std::u32string_view(U"=+-@")) kinds[byte] = kStartsFormula;
  kinds['#'] = kinds['/'] = kStartsComment;
  return kinds;
}();

std::uint8_t kind_of(char byte) { return kKinds[static_cast<std::uint8_t>(byte)]; }

// A cell takes at most twice its size and this much more.
constexpr std::size_t kCellOverhead = sizeof R"("'",)";

// Writes a cell and a comma, and returns their end. An apostrophe keeps a spreadsheet from running
// text as a formula.
inline char* put_cell(char* out, std::string_view cell) {
  const std::string_view word = trimmed(cell);
  const std::uint8_t first = word.empty() ? 0 : kind_of(word[0]);
  const auto needs_quotes = [](char byte) { return kind_of(byte) == kNeedsQuotes; };
  const bool is_quoted = first == kStartsComment || std::ranges::any_of(cell, needs_quotes);
  if (is_quoted) *out++ = '"';
  if (first == kStartsFormula && !number_in(word)) *out++ = '\'';
  for (const char byte : cell) {
    if (byte == '"') *out++ = '"';
    *out++ = byte;
  }
  if (is_quoted) *out++ = '"';
  *out++ = ',';
  return out;
}

// Most rows are CSV already, and copying them whole is several times faster.
bool is_plain_csv(std::string_view row, const Table& table) {
  return table.dialect.delimiter == ',' &&
         std::ranges::all_of(row, [](char byte) { return kind_of(byte) == 0 || byte == ','; });
}

}  // namespace

std::string csv_rows(const Batch& batch, std::size_t first, std::string_view answers) {
  std::string text;
  text.reserve(kUsualTextBytes);
  std::string line;
  std::string buffer;
  Tokens cells;
  for (std::size_t index = first; !answers.empty(); ++index) {
    if (!batch.table) {
      text.append(to_string(batch.pairs[index].from)).push_back(',');
      text.append(to_string(batch.pairs[index].to)).push_back(',');
    } else if (const std::string_view row = batch.row(index); is_plain_csv(row, *batch.table)) {
      text.append(row).push_back(',');
    } else {
      batch.table->dialect.split(row, cells);
      cells.resize(batch.table->names.size());  // This drops a comment at the end.
      line.resize(2 * row.size() + kCellOverhead * cells.size());
      char* out = line.data();
      for (const std::string_view cell : cells) out = put_cell(out, unquoted(cell, buffer));
      text.append(line.data(), out);
    }
    const std::size_t line_size = answers.find('\n') + 1;
    text += answers.substr(0, line_size);
    answers.remove_prefix(line_size);
  }
  return text;
}

std::string csv_header(const Names& names, const Names& answer_names) {
  std::string text;
  for (std::string name : names) {
    // The answers keep their names, so that a script never reads old answers by mistake.
    const bool clashes = std::ranges::contains(answer_names, name);
    while (clashes && std::ranges::contains(names, name)) name.insert(0, "input_");
    std::string cell(2 * name.size() + kCellOverhead, ' ');
    text.append(cell.data(), put_cell(cell.data(), name));
  }
  for (const std::string& name : answer_names) text += name + ',';
  text.back() = '\r';
  return text + '\n';
}

}  // namespace solitaire::cli
