#include "cli/output/csv.hpp"

#include <algorithm>
#include <array>

#include "core/system/bits.hpp"

namespace solitaire::cli {
namespace {

// Text that grows step by step makes the allocator return and fetch pages again for every batch.
constexpr std::size_t kUsualTextBytes = 2 << 20;

constexpr std::uint8_t kNeedsQuotes = 1;
constexpr std::uint8_t kStartsFormula = 2;
constexpr std::uint8_t kStartsComment = 4;

// Spreadsheets also split at semicolons and tabs, and our own reader at bars.
constexpr auto kKinds = [] {
  std::array<std::uint8_t, 256> kinds{};
  for (const char32_t byte : std::u32string_view(U",\"\r\n;\t|")) kinds[byte] = kNeedsQuotes;
  for (const char32_t byte : std::u32string_view(U"=+-@")) kinds[byte] = kStartsFormula;
  kinds['#'] = kinds['/'] = kStartsComment;
  return kinds;
}();

std::uint8_t kind_of(char byte) { return kKinds[static_cast<std::uint8_t>(byte)]; }

bool is_usual_start(char byte) {
  return byte != ' ' && byte != '\t' && kind_of(byte) <= kNeedsQuotes;
}

// The functions below write cells, each with a comma after it, and return the end of their output.
// A cell takes at most twice its size and kCellOverhead.
constexpr std::size_t kCellOverhead = sizeof R"("'",)";
constexpr std::size_t kPositionBytes = sizeof "r c" * kMaxSide * kMaxSide;

// An apostrophe keeps a spreadsheet from running text as a formula.
char* put_cell(char* out, std::string_view text) {
  const std::string_view word = trimmed(text);
  const std::uint8_t first = word.empty() ? 0 : kind_of(word[0]);
  const bool is_quoted = first == kStartsComment || std::ranges::any_of(text, [](char byte) {
                           return kind_of(byte) == kNeedsQuotes;
                         });
  if (is_quoted) *out++ = '"';
  if (first == kStartsFormula && !number_in(word)) *out++ = '\'';
  for (const char byte : text) {
    if (byte == '"') *out++ = '"';
    *out++ = byte;
  }
  if (is_quoted) *out++ = '"';
  *out++ = ',';
  return out;
}

// Most rows need only commas in place of their delimiters. Returns null if this one may need more.
char* put_simple_row(char* out, std::string_view row, const Table& table) {
  const char delimiter = table.dialect.delimiter;
  const auto is_plain = [&](char byte) {
    return byte != delimiter && kind_of(byte) != kNeedsQuotes;
  };
  if (table.dialect.has_border) return nullptr;
  const char* next = row.data();
  const char* const end = next + row.size();
  for (std::size_t cells = 1;; ++cells, ++next) {
    const bool is_quoted = next != end && *next == '"';
    if (is_quoted) *out++ = *next++;
    if (next != end && !is_usual_start(*next)) return nullptr;
    while (next != end && (is_quoted ? *next != '"' : is_plain(*next))) *out++ = *next++;
    if (is_quoted && next != end) *out++ = *next++;
    *out++ = ',';
    if (next == end) return cells == table.names.size() ? out : nullptr;
    if (*next != delimiter) return nullptr;
  }
}

char* put_position(char* out, Position position) {
  for (const auto index : SetBits(position.bits())) {
    const auto [row, column] = Square::at(static_cast<int>(index));
    for (const int byte : {'0' + row, +' ', '0' + column, +' '}) *out++ = static_cast<char>(byte);
  }
  out[-1] = ',';
  return out;
}

}  // namespace

std::string CsvWriter::rows(const Batch& batch, std::size_t first, std::string_view answers) const {
  std::string text;
  text.reserve(kUsualTextBytes);
  std::string line;
  std::string buffer;
  Tokens cells;
  const std::size_t width = (batch.table ? batch.table->names.size() : 0) + fields_.size() + 1;
  for (std::size_t index = first; !answers.empty(); ++index) {
    std::string_view answer = answers.substr(0, answers.find('\n'));
    answers.remove_prefix(answer.size() + 1);
    const std::string_view row = batch.table ? batch.row(index) : "";
    const std::size_t room =
        2 * (row.size() + answer.size() + kPositionBytes) + kCellOverhead * width;
    if (line.size() < room) line.resize(room);
    char* out = batch.table ? put_simple_row(line.data(), row, *batch.table)
                            : put_position(put_position(line.data(), batch.pairs[index].from),
                                           batch.pairs[index].to);
    if (out == nullptr) {
      out = line.data();
      batch.table->dialect.split(row, cells);
      cells.resize(batch.table->names.size());  // This drops a comment at the end.
      for (const std::string_view cell : cells) out = put_cell(out, unquoted(cell, buffer));
    }
    // Each word of the answer is a cell, but the last cell takes all the remaining words.
    for (std::size_t field = 0; field < fields_.size(); ++field) {
      const std::string_view word = answer.substr(0, answer.find(' '));
      out = put_cell(out, word);
      answer.remove_prefix(std::min(word.size() + 1, answer.size()));
    }
    text.append(line.data(), put_cell(out, answer) - 1) += "\r\n";
  }
  return text;
}

std::string CsvWriter::header_before(const Table* table, const std::string& file) {
  const Names names = table != nullptr ? table->names : Names{"start", "target"};
  if (names == names_) return "";
  if (!names_.empty()) {
    throw InvalidArgument(file +
                          " has other columns than the files before it, and --csv writes one "
                          "header; answer it in a run of its own");
  }
  names_ = names;
  Names added = fields_;
  added.emplace(added.begin(), "reachable");
  std::string text;
  for (std::size_t column = 0; column < names.size() + added.size(); ++column) {
    std::string name = column < names.size() ? names[column] : added[column - names.size()];
    // The answers keep their names, so that a script never reads old answers by mistake.
    const bool clashes = column < names.size() && std::ranges::count(added, name) != 0;
    while (clashes && std::ranges::count(names, name) != 0) name.insert(0, "input_");
    std::string cell(2 * name.size() + kCellOverhead, ' ');
    text.append(cell.data(), put_cell(cell.data(), name));
  }
  text.back() = '\r';
  return text + '\n';
}

}  // namespace solitaire::cli
