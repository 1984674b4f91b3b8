#include "solver/projection.hpp"

#include <algorithm>
#include <span>

namespace solitaire {

Projection::Projection(int lines, int squares_per_line, int pieces)
    : lines_(lines), squares_per_line_(squares_per_line) {
  add_states(0, lines, pieces);
  moves_.resize(states_.size());
  distances_.resize(states_.size());
  for (std::size_t from = 0; from < states_.size(); ++from) {
    for (int line = 0; line < lines; ++line) {
      moves_[from][static_cast<std::size_t>(line)] = moves_from(static_cast<State>(from), line);
    }
  }
}

// Appends, ascending, every way to add `pieces` pieces on the first `lines` lines to `placed`.
void Projection::add_states(Counts placed, int lines, int pieces) {
  if (pieces > lines * squares_per_line_) return;
  if (pieces == 0) return states_.push_back(placed);
  for (int count = 0; count <= std::min(pieces, squares_per_line_); ++count) {
    add_states(placed, lines - 1, pieces - count);
    placed += one_piece_on(static_cast<std::size_t>(lines - 1));
  }
}

Projection::LineMoves Projection::moves_from(State from, int line) const {
  const Counts counts = states_[from];
  const auto unit = [](int on) { return one_piece_on(static_cast<std::size_t>(on)); };
  const auto count = [&](int on) { return static_cast<int>(counts >> (4 * on) & 15); };
  const auto move = [&](int way, int length) {
    const int to = line + way * length;
    const bool is_legal = count(line) > 0 && to >= 0 && to < lines_ &&
                          count(to) < squares_per_line_ && (length == 1 || count(line + way) > 0);
    return is_legal ? state(counts - unit(line) + unit(to)) : from;
  };
  return {{{move(-1, 1), move(-1, 2)}, {move(1, 1), move(1, 2)}}};
}

Projection::State Projection::state(Counts counts) const {
  // Branchless binary search: its comparisons cannot be predicted.
  std::size_t first = 0;
  for (std::size_t size = states_.size(); size > 1; size -= size / 2) {
    first += states_[first + size / 2] <= counts ? size / 2 : 0;
  }
  return static_cast<State>(first);
}

ByteSpan Projection::distances(State goal) {
  if (!distances_[goal].empty()) return distances_[goal];
  constexpr std::uint8_t kUnseen = UINT8_MAX;
  std::vector<std::uint8_t> found(states_.size(), kUnseen);
  std::vector<State> queue{goal};
  found[goal] = 0;
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const State from = queue[head];
    for (const LineMoves& moves : std::span(moves_[from]).first(static_cast<std::size_t>(lines_))) {
      for (const State to : {moves[0][0], moves[0][1], moves[1][0], moves[1][1]}) {
        if (found[to] != kUnseen) continue;
        found[to] = static_cast<std::uint8_t>(found[from] + 1);
        queue.push_back(to);
      }
    }
  }
  distances_[goal] = std::move(found);
  return distances_[goal];
}

}  // namespace solitaire
