#include "solitaire/solver.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "core/game/ranking.hpp"
#include "core/game/rules.hpp"
#include "core/system/cpu.hpp"

namespace solitaire {
namespace {

// The sums of a position's rows and of its columns.
struct Sums {
  int rows = 0;
  int columns = 0;

  Sums() = default;
  explicit Sums(Position position) {
    for (const auto index : SetBits(position.bits())) {
      rows += static_cast<int>(index / kMaxSide);
      columns += static_cast<int>(index % kMaxSide);
    }
  }

  // A move changes one of the sums, by two at most.
  [[nodiscard]] int moves_at_least(Sums other) const {
    return (std::abs(rows - other.rows) + std::abs(columns - other.columns) + 1) / 2;
  }
};

}  // namespace

struct Solver::Tables {
  explicit Tables(const Game& chosen) : game(chosen), rules(chosen), ranking(chosen) {}

  Game game;
  Rules rules;
  Ranking ranking;
};

// One search. Its marks live in memory that the thread reuses, and it wipes them when it ends.
class Solver::Search {
 public:
  Search(const Tables& tables, Pair pair, int max_moves)
      : tables_(tables), memory_(memory()), pair_(pair), max_moves_(max_moves) {
    tables.game.require(pair.from);
    tables.game.require(pair.to);
    if (max_moves < 0) throw InvalidArgument("the number of moves cannot be negative");
    memory_.marks.resize(std::max<std::size_t>(memory_.marks.size(), tables.game.position_count()));
  }
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;

  ~Search() {
    std::uint8_t* const marks = memory_.marks.data();
    for (Side& side : memory_.sides) {
      for (const Visit& visit : std::span(side.visits).first(side.count)) marks[visit.rank] = 0;
      side.count = 0;
    }
  }

  std::optional<int> distance() {
    if (pair_.from == pair_.to) return 0;
    start(0, pair_.from);
    start(1, pair_.to);
    for (int moves = 1; moves <= max_moves_; ++moves) {
      const std::size_t smaller = memory_.sides[1].frontier() < memory_.sides[0].frontier();
      const bool met =
          run_kernel([&] { return moves == max_moves_ ? touches_other(smaller) : grow(smaller); });
      if (met) {
        last_grown_ = smaller;
        return moves;
      }
      if (memory_.sides[smaller].frontier() == 0) break;
    }
    return std::nullopt;
  }

  std::optional<Path> path() {
    if (!distance()) return std::nullopt;
    if (pair_.from == pair_.to) return Path();
    std::vector<Position> line = way_back(meeting_.from);
    std::ranges::reverse(line);
    std::ranges::copy(way_back(meeting_.to), std::back_inserter(line));
    if (last_grown_ == 1) std::ranges::reverse(line);
    Path path;
    for (std::size_t next = 1; next < line.size(); ++next) {
      path.push_back(Move::between(line[next - 1], line[next]));
    }
    return path;
  }

 private:
  // A mark is 0 for an unseen position. Otherwise its low two bits tell the side, 1 or 2, and the
  // rest the depth, which fits: the sides meet before either is 64 moves deep.
  static constexpr std::uint8_t kOneMove = 4;
  static constexpr std::uint8_t side_bit(std::size_t side) { return side == 0 ? 1 : 2; }

  struct Visit {
    Position position;
    Rank rank = 0;
  };

  struct Side {
    std::vector<Visit> visits;
    std::size_t count = 0;
    std::size_t frontier_begin = 0;
    std::uint8_t frontier_mark = 0;
    Sums origin;

    [[nodiscard]] std::size_t frontier() const { return count - frontier_begin; }
  };

  struct Memory {
    std::vector<std::uint8_t> marks;
    std::array<Side, 2> sides;
  };

  static Memory& memory() {
    thread_local Memory memory;
    return memory;
  }

  [[nodiscard]] std::uint8_t mark_of(Position position) const {
    return memory_.marks[tables_.ranking.rank(position)];
  }

  void start(std::size_t which, Position position) {
    Side& side = memory_.sides[which];
    if (side.visits.empty()) side.visits.resize(1);
    side.visits[0] = {position, tables_.ranking.rank(position)};
    side.count = 1;
    side.origin = Sums(position);
    side.frontier_begin = 0;
    side.frontier_mark = memory_.marks[side.visits[0].rank] = side_bit(which);
  }

  // Whether a position of one side's frontier is plainly too far from the other end.
  [[nodiscard]] bool is_hopeless(std::size_t which, Position position) const {
    const int moves_left = max_moves_ - memory_.sides[which].frontier_mark / kOneMove;
    return Sums(position).moves_at_least(memory_.sides[1 - which].origin) > moves_left;
  }

  // Moves one side's frontier a move on, unless it meets the other side.
  bool grow(std::size_t which) {
    Side& side = memory_.sides[which];
    const std::size_t frontier_end = side.count;
    const auto next_mark = static_cast<std::uint8_t>(side.frontier_mark + kOneMove);
    const auto most_moves = kDirections.size() * static_cast<std::size_t>(tables_.game.pieces());
    std::uint8_t* const marks = memory_.marks.data();
    for (std::size_t index = side.frontier_begin; index < frontier_end; ++index) {
      const Position from = side.visits[index].position;
      if (is_hopeless(which, from)) continue;
      if (side.visits.size() < side.count + most_moves) {
        side.visits.resize(2 * (side.count + most_moves));
      }
      Visit* next = &side.visits[side.count];
      unsigned seen = 0;
      tables_.rules.for_each_neighbour(from, [&](Position to) {
        const Rank rank = tables_.ranking.rank(to);
        const std::uint8_t mark = marks[rank];
        seen |= mark;
        // Branchless append: whether a position is new cannot be predicted.
        *next = {to, rank};
        next += mark == 0;
        marks[rank] = static_cast<std::uint8_t>(mark | (mark == 0) * next_mark);
      });
      side.count = static_cast<std::size_t>(next - side.visits.data());
      if ((seen & side_bit(1 - which)) != 0) return meets_from(which, from);
    }
    side.frontier_begin = frontier_end;
    side.frontier_mark = next_mark;
    return false;
  }

  // The last move allowed needs no new frontier.
  bool touches_other(std::size_t which) {
    const Side& side = memory_.sides[which];
    return std::ranges::any_of(std::span(side.visits).subspan(side.frontier_begin, side.frontier()),
                               [&](const Visit& visit) {
                                 return !is_hopeless(which, visit.position) &&
                                        meets_from(which, visit.position);
                               });
  }

  bool meets_from(std::size_t which, Position from) {
    Position met;
    tables_.rules.for_each_neighbour(from, [&](Position to) {
      if ((mark_of(to) & side_bit(1 - which)) != 0) met = to;
    });
    if (met == Position()) return false;
    meeting_ = {from, met};
    return true;
  }

  // From a marked position to the start of its side.
  [[nodiscard]] std::vector<Position> way_back(Position from) const {
    std::vector<Position> way{from};
    for (int mark = mark_of(from) - kOneMove; mark > 0; mark -= kOneMove) {
      Position nearer;
      tables_.rules.for_each_neighbour(way.back(), [&](Position to) {
        if (mark_of(to) == mark) nearer = to;
      });
      way.push_back(nearer);
    }
    return way;
  }

  const Tables& tables_;
  Memory& memory_;
  Pair pair_;
  int max_moves_;
  std::size_t last_grown_ = 0;
  Pair meeting_;  // The move on which the last side to grow met the other.
};

Solver::Solver(const Game& game) : tables_(std::make_shared<Tables>(game)) {}

std::optional<int> Solver::distance(Position from, Position to, int max_moves) const {
  return Search(*tables_, {from, to}, max_moves).distance();
}

std::optional<Path> Solver::path(Position from, Position to, int max_moves) const {
  return Search(*tables_, {from, to}, max_moves).path();
}

}  // namespace solitaire
