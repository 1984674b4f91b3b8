// Reads and judges a solver's answers, for both `stress` and `check`.
#pragma once

#include <istream>
#include <optional>
#include <string>

#include "solitaire/game.hpp"

namespace solitaire {

/// What follows `YES`: nothing, the distance, or the distance and a shortest path.
enum class Detail { kVerdict, kDistance, kPath };

/// The detail that the options --distance and --path ask for.
inline Detail detail_for(bool distance, bool path) {
  if (path) return Detail::kPath;
  return distance ? Detail::kDistance : Detail::kVerdict;
}

struct Answer {
  std::string line;
  bool reachable = false;
  std::optional<int> distance = std::nullopt;
  std::optional<Path> path = std::nullopt;

  /// Whether the verdict, and the distance if it is given, fit `truth`. That is the true distance,
  /// or nothing for a pair past the limit.
  [[nodiscard]] bool agrees_with(std::optional<int> truth) const {
    return distance ? distance == truth : reachable == truth.has_value();
  }
};

/// The next line that is not blank, without the spaces around it, or nothing at the end. It adds
/// the lines that it reads to `line_number`. After 1 MiB it gives up, and returns a malformed line.
std::optional<std::string> next_line(std::istream& output, std::size_t& line_number);

/// Returns nothing unless the line has the form that `query` prints for this detail.
std::optional<Answer> parse_answer(const std::string& line, Detail detail);

/// What is wrong with the answer's path, such as "move 2, 1,2-3,3, is illegal". Empty if nothing is
/// wrong or there is no path. It does not ask whether the path is a shortest one.
std::string path_fault(const Game& game, Pair pair, const Answer& answer);

inline bool is_right(const Game& game, Pair pair, std::optional<int> truth, const Answer& answer) {
  return answer.agrees_with(truth) && path_fault(game, pair, answer).empty();
}

}  // namespace solitaire
