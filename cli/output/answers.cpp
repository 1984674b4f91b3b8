#include "cli/output/answers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <concepts>
#include <cstdint>
#include <string_view>

#include "core/system/bits.hpp"

namespace solitaire::cli {
namespace {

// Up to seven characters, which are copied as one word whatever their number.
struct Snippet {
  std::array<char, 7> chars{};
  std::uint8_t size = 0;

  constexpr Snippet() = default;
  constexpr explicit Snippet(std::string_view text) {
    for (const char each : text) add(each);
  }
  constexpr Snippet& add(char each) {
    chars[size++] = each;
    return *this;
  }
  constexpr Snippet& add_digit(int value) { return add(static_cast<char>('0' + value)); }
};

constexpr std::array kVerdicts{Snippet("NO"), Snippet("YES")};
constexpr std::array kJsonBooleans{Snippet("false"), Snippet("true")};

// Such as "[4,4],", by bit index.
constexpr auto kJsonSquares = [] {
  std::array<Snippet, 64> squares{};
  for (int index = 0; Snippet& text : squares) {
    const Square square = Square::at(index++);
    text.add('[').add_digit(square.row).add(',').add_digit(square.column).add(']').add(',');
  }
  return squares;
}();

// Writes without checks, into memory that was sized beforehand.
class Cursor {
 public:
  explicit Cursor(char* next) : next_(next) {}

  [[nodiscard]] char* end() const { return next_; }

  void put(std::string_view text) { next_ = std::copy_n(text.data(), text.size(), next_); }

  void put(const Snippet& snippet) {
    store(next_, snippet);
    next_ += snippet.size;
  }

  void put_number(std::integral auto number) {
    next_ = std::to_chars(next_, next_ + sizeof "18446744073709551615", number).ptr;
  }

  // Ends a JSON array in place of its last comma, if it has one.
  void close_array() {
    next_ -= next_[-1] == ',' ? 1 : 0;
    put("]");
  }

 private:
  char* next_;
};

// The questions are in the order of AnswerSpan's types. The last three ask for a detail beside the
// distance.
enum Question : std::size_t { kReachable, kDistance, kPath, kBestMoves, kPathCount };
constexpr std::array<std::string_view, 5> kDetailNames{"", "", "moves", "best_moves", "paths"};

// The answer to any of the questions.
struct Answer {
  bool reachable = false;
  int distance = 0;
  std::span<const Move> moves{};
  std::optional<std::uint64_t> paths{};
};

Answer answer_of(bool reachable) { return {reachable}; }
Answer answer_of(int distance) { return {true, distance}; }
Answer answer_of(const Path& path) { return {true, static_cast<int>(path.size()), path}; }
Answer answer_of(const BestMoves& best) { return {true, best.distance, best.moves}; }
Answer answer_of(const PathCount& count) { return {true, count.distance, {}, count.paths}; }

template <typename Value>
Answer answer_of(const std::optional<Value>& value) {
  return value ? answer_of(*value) : Answer();
}

// Writes a line for each answer with `put_line`. A line may take `line_bytes`, apart from its count
// of paths, and `move_bytes` more for each move.
template <typename PutLine>
std::string lines(AnswerSpan answers, std::size_t line_bytes, std::size_t move_bytes,
                  PutLine put_line) {
  if (answers.index() == kPathCount) line_bytes += sizeof " >18446744073709551615";
  const auto write = [&](auto values) {
    std::size_t bytes = sizeof(Snippet) + values.size() * line_bytes;
    for (const auto& value : values) bytes += answer_of(value).moves.size() * move_bytes;
    std::string text(bytes, '\0');
    Cursor out(text.data());
    for (const auto& value : values) put_line(out, answer_of(value));
    text.resize(static_cast<std::size_t>(out.end() - text.data()));
    return text;
  };
  return std::visit(write, answers);
}

void put_path_count(Cursor& out, std::optional<std::uint64_t> paths) {
  if (!paths) out.put(">");
  out.put_number(paths.value_or(UINT64_MAX));
}

// Writes moves such as "4,4-3,4", with `before` in front of the first and a space between them.
void put_moves(Cursor& out, char before, std::span<const Move> moves) {
  for (const auto [from, to] : moves) {
    out.put(Snippet().add(before).add_digit(from.row).add(',').add_digit(from.column));
    out.put(Snippet().add('-').add_digit(to.row).add(',').add_digit(to.column));
    before = ' ';
  }
}

void put_json_position(Cursor& out, Position position) {
  for (const auto index : SetBits(position.bits())) out.put(kJsonSquares[index]);
  out.close_array();
}

void put_json_moves(Cursor& out, std::span<const Move> moves) {
  out.put("[");
  for (const Move move : moves) {
    out.put(R"({"from":)");
    out.put(kJsonSquares[static_cast<std::size_t>(move.from.index())]);
    out.put(R"("to":)");
    out.put(kJsonSquares[static_cast<std::size_t>(move.to.index())]);
    out.put(R"("jump":)");
    out.put(kJsonBooleans[move.is_jump()]);
    out.put("},");
  }
  out.close_array();
}

// Every field is a number or a fixed word, so nothing needs escaping.
void put_json_details(Cursor& out, std::size_t question, const Answer& answer) {
  out.put(R"(,"distance":)");
  answer.reachable ? out.put_number(answer.distance) : out.put("null");
  if (question == kDistance) return;
  out.put(R"(,")");
  out.put(kDetailNames[question]);
  out.put(R"(":)");
  if (question == kPathCount) {
    answer.paths ? out.put_number(*answer.paths) : out.put("null");
  } else {
    answer.reachable ? put_json_moves(out, answer.moves) : out.put("null");
  }
}

}  // namespace

// No two positions are 1,000 moves apart, so a distance has at most three digits.
std::string text_lines(AnswerSpan answers) {
  const auto put_line = [question = answers.index()](Cursor& out, const Answer& answer) {
    out.put(kVerdicts[answer.reachable]);
    if (question != kReachable && answer.reachable) {
      out.put(" ");
      out.put_number(answer.distance);
      put_moves(out, ' ', answer.moves);
    }
    if (question == kPathCount && answer.reachable) {
      out.put(" ");
      put_path_count(out, answer.paths);
    }
    out.put("\n");
  };
  return lines(answers, sizeof "YES 999", sizeof "r,c-r,c", put_line);
}

std::string json_lines(std::span<const Pair> pairs, AnswerSpan answers) {
  const std::size_t squares = pairs.empty() ? 0 : 2 * count_bits(pairs[0].from.bits());
  const std::size_t line_bytes =
      sizeof R"({"from":[,"to":[,"reachable":false,"distance":null,"best_moves":null})" +
      squares * kJsonSquares[0].size;
  auto pair = pairs.begin();
  const auto put_line = [&pair, question = answers.index()](Cursor& out, const Answer& answer) {
    const auto [from, to] = *pair++;
    out.put(R"({"from":[)");
    put_json_position(out, from);
    out.put(R"(,"to":[)");
    put_json_position(out, to);
    out.put(R"(,"reachable":)");
    out.put(kJsonBooleans[answer.reachable]);
    if (question != kReachable) put_json_details(out, question, answer);
    out.put("}\n");
  };
  return lines(answers, line_bytes, sizeof R"({"from":[r,c],"to":[r,c],"jump":false})", put_line);
}

std::string csv_lines(AnswerSpan answers) {
  const auto put_line = [question = answers.index()](Cursor& out, const Answer& answer) {
    out.put(kVerdicts[answer.reachable]);
    if (question >= kDistance) out.put(",");
    if (question >= kDistance && answer.reachable) out.put_number(answer.distance);
    if (question > kDistance) out.put(",");
    if (question == kPathCount && answer.reachable) put_path_count(out, answer.paths);
    put_moves(out, '"', answer.moves);
    out.put(answer.moves.empty() ? "\r\n" : "\"\r\n");
  };
  return lines(answers, sizeof "YES,999,\"\r\n", sizeof "r,c-r,c", put_line);
}

std::vector<std::string> csv_names(AnswerSpan answers) {
  std::vector<std::string> names{"reachable"};
  if (answers.index() >= kDistance) names.emplace_back("distance");
  if (answers.index() > kDistance) names.emplace_back(kDetailNames[answers.index()]);
  return names;
}

}  // namespace solitaire::cli
