#include "stress/answer.hpp"

#include <charconv>
#include <sstream>

#include "generate/looser_rules.hpp"

namespace solitaire {
namespace {

// Such as "4,4-3,4". A square off the board makes an illegal move, not a malformed one.
std::optional<Move> parse_move(const std::string& word) {
  const auto is_digit = [&](std::size_t index) { return word[index] >= '0' && word[index] <= '9'; };
  if (word.size() != 7 || word[1] != ',' || word[3] != '-' || word[5] != ',' || !is_digit(0) ||
      !is_digit(2) || !is_digit(4) || !is_digit(6)) {
    return std::nullopt;
  }
  return Move{{word[0] - '0', word[2] - '0'}, {word[4] - '0', word[6] - '0'}};
}

}  // namespace

std::optional<Answer> parse_answer(const std::string& line, Detail detail) {
  if (line == "NO") return Answer();
  if (detail == Detail::kVerdict) return line == "YES" ? std::optional(Answer{true}) : std::nullopt;
  std::istringstream words(line);
  std::string word;
  if (!(words >> word) || word != "YES" || !(words >> word)) return std::nullopt;
  Answer answer{true};
  const char* const end = word.data() + word.size();
  const std::from_chars_result number = std::from_chars(word.data(), end, answer.distance);
  if (number.ec != std::errc() || number.ptr != end) return std::nullopt;
  while (words >> word) {
    const std::optional<Move> move = parse_move(word);
    if (!move || detail != Detail::kPath) return std::nullopt;
    answer.path.push_back(*move);
  }
  return answer;
}

Replay replay(const Game& game, Position start, const Path& path) {
  Replay played{0, start};
  for (const Move move : path) {
    if (!kLegalMoves.allows(game, played.end, move)) break;
    played = {played.legal_moves + 1, move.apply(played.end)};
  }
  return played;
}

Mistake find_mistake(const Game& game, Pair pair, std::optional<int> distance, const Answer& answer,
                     Detail detail) {
  const Replay played = replay(game, pair.from, answer.path);
  if (played.legal_moves < answer.path.size()) return Mistake::kIllegalMove;
  if (answer.reachable != distance.has_value()) return Mistake::kVerdict;
  if (!distance || detail == Detail::kVerdict) return Mistake::kNone;
  if (answer.distance != *distance) return Mistake::kDistance;
  if (detail == Detail::kDistance) return Mistake::kNone;
  if (std::ssize(answer.path) != *distance) return Mistake::kMoveCount;
  return played.end == pair.to ? Mistake::kNone : Mistake::kWrongEnd;
}

}  // namespace solitaire
