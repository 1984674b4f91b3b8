// One line of a solver's output.
#pragma once

#include <optional>
#include <string>

#include "solitaire/game.hpp"

namespace solitaire {

/// What follows `YES`: nothing, the distance, or the distance and a shortest path.
enum class Detail { kVerdict, kDistance, kPath };

struct Answer {
  bool reachable = false;
  int distance = 0;
  Path path = {};
};

/// Nothing unless the line has the form that `query` prints for this detail.
std::optional<Answer> parse_answer(const std::string& line, Detail detail);

/// Where a solver's path leads from `start`, up to its first illegal move.
struct Replay {
  std::size_t legal_moves = 0;
  Position end;
};

Replay replay(const Game& game, Position start, const Path& path);

enum class Mistake { kNone, kIllegalMove, kVerdict, kDistance, kMoveCount, kWrongEnd };

/// The first thing wrong with the answer. `distance` is nothing for a pair past the limit.
Mistake find_mistake(const Game& game, Pair pair, std::optional<int> distance, const Answer& answer,
                     Detail detail);

}  // namespace solitaire
