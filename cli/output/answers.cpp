#include "cli/output/answers.hpp"

#include <array>
#include <string_view>

#include "core/system/bits.hpp"

namespace solitaire::cli {
namespace {

char digit(int value) { return static_cast<char>('0' + value); }

template <std::size_t Size>
void append_chars(std::string& out, const std::array<char, Size>& chars) {
  out.append(chars.data(), Size);
}

void append_number(std::string& out, int number) { out += std::to_string(number); }

std::array<char, 7> move_chars(Move move) {
  return {digit(move.from.row), ',', digit(move.from.column), '-',
          digit(move.to.row),   ',', digit(move.to.column)};
}

// Such as "[4,4],".
void append_json_square(std::string& out, Square square) {
  append_chars(out, std::array{'[', digit(square.row), ',', digit(square.column), ']', ','});
}

void append_json_position(std::string& out, Position position) {
  for (const auto index : SetBits(position.bits())) {
    append_json_square(out, Square::at(static_cast<int>(index)));
  }
  out.back() = ']';
}

// Every field is a number or a fixed word, so nothing needs escaping.
void open_object(std::string& out, Pair pair, bool reachable) {
  out += R"({"from":[)";
  append_json_position(out, pair.from);
  out += R"(,"to":[)";
  append_json_position(out, pair.to);
  out += reachable ? std::string_view(R"(,"reachable":true)") : R"(,"reachable":false)";
}

void open_object(std::string& out, Pair pair, std::optional<int> distance) {
  open_object(out, pair, distance.has_value());
  out += R"(,"distance":)";
  if (distance) {
    append_number(out, *distance);
  } else {
    out += "null";
  }
}

std::optional<int> length_of(const std::optional<Path>& path) {
  return path ? std::optional(static_cast<int>(path->size())) : std::nullopt;
}

}  // namespace

std::string move_text(Move move) {
  const auto chars = move_chars(move);
  return {chars.begin(), chars.end()};
}

void append_line(std::string& out, bool reachable) {
  out += reachable ? std::string_view("YES\n") : "NO\n";
}

void append_line(std::string& out, const std::optional<int>& distance) {
  append_line(out, distance.has_value());
  if (!distance) return;
  out.back() = ' ';
  append_number(out, *distance);
  out += '\n';
}

void append_line(std::string& out, const std::optional<Path>& path) {
  append_line(out, length_of(path));
  if (!path) return;
  for (const Move move : *path) {
    out.back() = ' ';
    append_chars(out, move_chars(move));
    out += '\n';
  }
}

void append_json(std::string& out, Pair pair, bool reachable) {
  open_object(out, pair, reachable);
  out += "}\n";
}

void append_json(std::string& out, Pair pair, const std::optional<int>& distance) {
  open_object(out, pair, distance);
  out += "}\n";
}

void append_json(std::string& out, Pair pair, const std::optional<Path>& path) {
  open_object(out, pair, length_of(path));
  if (!path) {
    out += ",\"moves\":null}\n";
    return;
  }
  out += R"(,"moves":[)";
  for (const Move move : *path) {
    out += R"({"from":)";
    append_json_square(out, move.from);
    out += R"("to":)";
    append_json_square(out, move.to);
    out += move.is_jump() ? std::string_view(R"("jump":true},)") : R"("jump":false},)";
  }
  if (!path->empty()) out.pop_back();
  out += "]}\n";
}

}  // namespace solitaire::cli
