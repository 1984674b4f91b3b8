#include "solitaire/answers.hpp"

#include <algorithm>
#include <iterator>

#include "core/system/format_text.hpp"

namespace solitaire {

void Engine::answer(std::span<const Pair> pairs, AnswerSpan answers,
                    const BatchOptions& options) const {
  const std::size_t room = std::visit([](auto span) { return span.size(); }, answers);
  if (room != pairs.size()) {
    throw InvalidArgument(format_text("{} pairs need as many answers, not {}", pairs.size(), room));
  }
  const int max_moves = options.max_moves.value_or(kStandardMoves);
  if (max_moves < 0) throw InvalidArgument("the number of moves cannot be negative");
  compute(pairs, answers, max_moves, options.threads);
}

std::vector<Position> Engine::at_distance(Position from, int moves) const {
  const std::vector<Position> outer = within(from, moves);
  const std::vector<Position> inner =
      moves == 0 ? std::vector<Position>() : within(from, moves - 1);
  std::vector<Position> difference;
  std::ranges::set_difference(outer, inner, std::back_inserter(difference));
  return difference;
}

}  // namespace solitaire
