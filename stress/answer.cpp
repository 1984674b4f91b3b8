#include "stress/answer.hpp"

#include <sstream>

#include "core/system/format_text.hpp"

namespace solitaire {

std::optional<std::string> next_line(std::istream& output, std::size_t& line_number) {
  constexpr std::size_t kMostBytes = 1UZ << 20;
  constexpr std::string_view kSpaces = " \t\r";
  std::string line;
  ++line_number;
  std::size_t bytes = 0;
  for (char byte = 0; output.get(byte) && (byte != '\n' || line.empty());) {
    if (++bytes > kMostBytes) return line + "...";
    if (byte == '\n') {
      ++line_number;
    } else if (!line.empty() || !kSpaces.contains(byte)) {
      line += byte;
    }
  }
  if (line.empty()) return std::nullopt;
  return line.erase(line.find_last_not_of(kSpaces) + 1);
}

std::optional<Answer> parse_answer(const std::string& line, Detail detail) {
  Answer answer{line, line != "NO"};
  if (line == "NO" || (line == "YES" && detail == Detail::kVerdict)) return answer;
  std::istringstream words(line);
  std::string word;
  const bool has_distance = words >> word && word == "YES" && words >> answer.distance.emplace();
  if (!has_distance || detail == Detail::kVerdict) return std::nullopt;
  if (detail == Detail::kPath) answer.path.emplace();
  try {
    while (words >> word) {
      if (!answer.path) return std::nullopt;
      answer.path->push_back(parse_move(word));
    }
  } catch (const InvalidArgument&) {
    return std::nullopt;
  }
  return answer;
}

std::string path_fault(const Game& game, Pair pair, const Answer& answer) {
  if (!answer.path) return "";
  Position position = pair.from;
  int moves = 0;
  for (const Move move : *answer.path) {
    ++moves;
    if (!game.is_legal(position, move)) {
      return format_text("move {}, {}, is illegal", moves, to_string(move));
    }
    position = move.apply(position);
  }
  if (moves != answer.distance) {
    return format_text("the path's length is {}, not {}", moves, answer.distance.value_or(0));
  }
  if (position == pair.to) return "";
  return format_text("the path ends at {}, not at the target", to_string(position));
}

}  // namespace solitaire
