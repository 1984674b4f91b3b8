#include "tests/support/oracle.hpp"

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <string>

namespace solitaire::test {
namespace {

class Grid {
 public:
  Grid(const Game& game, Position position)
      : rows_(game.rows()),
        columns_(game.columns()),
        cells_(static_cast<std::size_t>(rows_ * columns_), '.') {
    for (const Square square : position.squares()) cells_[place(square)] = 'o';
  }

  std::string& cells() { return cells_; }

  [[nodiscard]] Position position() const {
    std::vector<Square> squares;
    for (int row = 1; row <= rows_; ++row) {
      for (int column = 1; column <= columns_; ++column) {
        if (at({row, column}) == 'o') squares.push_back({row, column});
      }
    }
    return Position(squares);
  }

  // Makes the move if it is legal.
  bool play(Square from, Square to) {
    const int down = std::abs(to.row - from.row);
    const int across = std::abs(to.column - from.column);
    const bool step = down + across == 1;
    const bool jump = down + across == 2 && down != 1 &&
                      at({(from.row + to.row) / 2, (from.column + to.column) / 2}) == 'o';
    if (at(from) != 'o' || at(to) != '.' || !(step || jump)) return false;
    std::swap(cells_[place(from)], cells_[place(to)]);
    return true;
  }

 private:
  [[nodiscard]] std::size_t place(Square square) const {
    return static_cast<std::size_t>((square.row - 1) * columns_ + square.column - 1);
  }

  [[nodiscard]] char at(Square square) const {
    const bool outside =
        square.row < 1 || square.row > rows_ || square.column < 1 || square.column > columns_;
    return outside ? '#' : cells_[place(square)];
  }

  int rows_;
  int columns_;
  std::string cells_;
};

Position played(const Game& game, Position position, Move move) {
  Grid grid(game, position);
  grid.play(move.from, move.to);
  return grid.position();
}

}  // namespace

std::vector<Position> Oracle::all_positions() const {
  Grid grid(game_, {});
  std::fill_n(grid.cells().rbegin(), game_.pieces(), 'o');
  std::vector<Position> positions;
  do {
    positions.push_back(grid.position());
  } while (std::next_permutation(grid.cells().begin(), grid.cells().end()));
  return positions;
}

std::vector<Move> Oracle::moves(Position position) const {
  const Grid before(game_, position);
  std::vector<Move> legal;
  for (const Square piece : position.squares()) {
    for (const auto& [down, right] :
         {std::pair(-2, 0), {-1, 0}, {0, -2}, {0, -1}, {0, 1}, {0, 2}, {1, 0}, {2, 0}}) {
      const Square to{piece.row + down, piece.column + right};
      if (Grid(before).play(piece, to)) legal.push_back({piece, to});
    }
  }
  return legal;
}

std::map<Position, int> Oracle::distances(Position from, int max_moves) const {
  std::map<Position, int> found{{from, 0}};
  for (std::deque<Position> queue{from}; !queue.empty(); queue.pop_front()) {
    const int next = found.at(queue.front()) + 1;
    if (next > max_moves) break;
    for (const Move move : moves(queue.front())) {
      const Position after = played(game_, queue.front(), move);
      if (found.emplace(after, next).second) queue.push_back(after);
    }
  }
  return found;
}

std::optional<int> Oracle::distance(Pair pair, int max_moves) const {
  const auto near_target = distances(pair.to, max_moves / 2);
  int best = max_moves + 1;
  for (const auto& [position, moves] : distances(pair.from, max_moves - max_moves / 2)) {
    if (near_target.contains(position)) best = std::min(best, moves + near_target.at(position));
  }
  return best <= max_moves ? std::optional(best) : std::nullopt;
}

std::map<Position, Oracle::Ways> Oracle::ways_to(Position target) const {
  const std::map<Position, int> left = distances(target);
  std::multimap<int, Position> nearest_first;
  for (const auto& [position, distance] : left) nearest_first.emplace(distance, position);
  std::map<Position, Ways> ways;
  for (const auto& [distance, position] : nearest_first) {
    std::vector<Move> best;
    std::uint64_t paths = distance == 0 ? 1 : 0;
    for (const Move move : moves(position)) {
      const Position after = played(game_, position, move);
      if (left.at(after) >= distance) continue;
      best.push_back(move);
      paths += ways.at(after).count.paths.value();
    }
    ways[position] = {{distance, best}, {distance, paths}};
  }
  return ways;
}

bool Oracle::replays(Pair pair, const Path& path) const {
  Grid grid(game_, pair.from);
  return std::ranges::all_of(path, [&](Move move) { return grid.play(move.from, move.to); }) &&
         grid.position() == pair.to;
}

}  // namespace solitaire::test
