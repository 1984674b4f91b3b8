#include "cli/output/answers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <limits>
#include <string_view>
#include <type_traits>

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

// Element 0 is "NO", and element d + 1 is "YES d". No two positions are 127 moves apart.
constexpr auto kVerdicts = [] {
  std::array<Snippet, 128> verdicts{Snippet("NO")};
  for (std::size_t index = 1; index < verdicts.size(); ++index) {
    const int distance = static_cast<int>(index) - 1;
    Snippet& verdict = verdicts[index] = Snippet("YES ");
    if (distance >= 100) verdict.add_digit(distance / 100);
    if (distance >= 10) verdict.add_digit(distance / 10 % 10);
    verdict.add_digit(distance % 10);
  }
  return verdicts;
}();

constexpr std::array kPlainLines{Snippet("NO\n"), Snippet("YES\n")};

// Such as "[4,4],", by bit index.
constexpr auto kJsonSquares = [] {
  std::array<Snippet, 64> squares{};
  for (int index = 0; Snippet & text : squares) {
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

  void put_number(std::uint64_t number) {
    next_ =
        std::to_chars(next_, next_ + std::numeric_limits<std::uint64_t>::digits10 + 1, number).ptr;
  }

  void put_move(Move move) {
    const auto digit = [](int value) { return static_cast<char>('0' + value); };
    for (const char each : {digit(move.from.row), ',', digit(move.from.column), '-',
                            digit(move.to.row), ',', digit(move.to.column)}) {
      *next_++ = each;
    }
  }

  // Ends a JSON array in place of its last comma, if it has one.
  void close_array() {
    next_ -= next_[-1] == ',' ? 1 : 0;
    put("]");
  }

 private:
  char* next_;
};

int distance_of(int distance) { return distance; }
int distance_of(const Path& path) { return static_cast<int>(path.size()); }
int distance_of(const BestMoves& best) { return best.distance; }
int distance_of(const PathCount& count) { return count.distance; }

template <typename Answer>
std::span<const Move> moves_of(const Answer& /*answer*/) {
  return {};
}
std::span<const Move> moves_of(const std::optional<Path>& path) {
  return path ? *path : std::span<const Move>();
}
std::span<const Move> moves_of(const std::optional<BestMoves>& best) {
  return best ? best->moves : std::span<const Move>();
}

// The most bytes that a path count adds to a line, as text or as JSON.
template <typename Answer>
constexpr std::size_t kCountBytes = std::is_same_v<Answer, std::optional<PathCount>> ? 32 : 0;

void put_text(Cursor& out, bool reachable) { out.put(kPlainLines[reachable]); }

template <typename Value>
void put_text(Cursor& out, const std::optional<Value>& answer) {
  out.put(kVerdicts[answer ? static_cast<std::size_t>(distance_of(*answer)) + 1 : 0]);
  for (const Move move : moves_of(answer)) {
    out.put(" ");
    out.put_move(move);
  }
  if constexpr (std::is_same_v<Value, PathCount>) {
    if (answer) {
      out.put(answer->paths ? " " : " >");
      out.put_number(answer->paths.value_or(UINT64_MAX));
    }
  }
  out.put("\n");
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
    static constexpr std::array kEndings{Snippet("false},"), Snippet("true},")};
    out.put(R"("jump":)");
    out.put(kEndings[move.is_jump()]);
  }
  out.close_array();
}

// Every field is a number or a fixed word, so nothing needs escaping.
void put_json_fields(Cursor& out, bool reachable) {
  static constexpr std::array kWords{Snippet("false"), Snippet("true")};
  out.put(R"(,"reachable":)");
  out.put(kWords[reachable]);
}

template <typename Value>
void put_json_fields(Cursor& out, const std::optional<Value>& answer) {
  put_json_fields(out, answer.has_value());
  out.put(R"(,"distance":)");
  answer ? out.put_number(static_cast<std::uint64_t>(distance_of(*answer))) : out.put("null");
  if constexpr (std::is_same_v<Value, PathCount>) {
    out.put(R"(,"paths":)");
    answer && answer->paths ? out.put_number(*answer->paths) : out.put("null");
  } else if constexpr (!std::is_same_v<Value, int>) {
    out.put(std::is_same_v<Value, Path> ? R"(,"moves":)" : R"(,"best_moves":)");
    answer ? put_json_moves(out, moves_of(answer)) : out.put("null");
  }
}

// The most bytes that a line takes apart from its moves and its count, and that each move adds.
struct Room {
  std::size_t per_line;
  std::size_t per_move;
};

template <typename Answer, typename PutLine>
std::string lines(std::span<const Answer> answers, Room room, PutLine put_line) {
  std::size_t bytes = sizeof(Snippet) + answers.size() * (room.per_line + kCountBytes<Answer>);
  for (const Answer& answer : answers) bytes += moves_of(answer).size() * room.per_move;
  std::string text(bytes, '\0');
  Cursor out(text.data());
  for (std::size_t index = 0; index < answers.size(); ++index) put_line(out, index);
  text.resize(static_cast<std::size_t>(out.end() - text.data()));
  return text;
}

}  // namespace

template <typename Answer>
std::string AnswerLines<Answer>::text(std::span<const Answer> answers) {
  return lines(answers, {sizeof "YES 100", sizeof "r,c-r,c"},
               [answers](Cursor& out, std::size_t index) { put_text(out, answers[index]); });
}

template <typename Answer>
std::string AnswerLines<Answer>::json(std::span<const Pair> pairs,
                                      std::span<const Answer> answers) {
  const std::size_t squares = pairs.empty() ? 0 : 2 * count_bits(pairs[0].from.bits());
  const Room room{
      sizeof R"({"from":[,"to":[,"reachable":false,"distance":null,"best_moves":null})" +
          squares * kJsonSquares[0].size,
      sizeof R"({"from":[r,c],"to":[r,c],"jump":false})"};
  return lines(answers, room, [pairs, answers](Cursor& out, std::size_t index) {
    out.put(R"({"from":[)");
    put_json_position(out, pairs[index].from);
    out.put(R"(,"to":[)");
    put_json_position(out, pairs[index].to);
    put_json_fields(out, answers[index]);
    out.put("}\n");
  });
}

template struct AnswerLines<bool>;
template struct AnswerLines<std::optional<int>>;
template struct AnswerLines<std::optional<Path>>;
template struct AnswerLines<std::optional<BestMoves>>;
template struct AnswerLines<std::optional<PathCount>>;

}  // namespace solitaire::cli
