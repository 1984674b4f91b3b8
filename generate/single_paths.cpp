#include "generate/single_paths.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>

#include "generate/special_positions.hpp"

namespace solitaire {
namespace {

// The things that a solver must get right to find a path, each with a weight that says how likely a
// slip is there. A key is a topic and two numbers whose meaning depends on the topic.
using Needs = std::map<std::array<int, 3>, int>;

enum Topic : std::uint8_t {
  kHalf,        // A step or jump in some direction, in one half of the path.
  kLine,        // The same, onto a certain line.
  kLane,        // The same, along a certain edge.
  kFromOneEnd,  // The same, onto the edge, as a search from the start alone makes it.
  kCorner,      // A move into a corner.
  kOrder,       // A piece's place in reading order, before and after a move.
  kGround,      // The rows or columns crossed so far, which a wrong bound may not allow.
};

// Adds the needs of one move, as a search from both ends makes it. That search plays the second
// half of a path backwards.
void add_needs(const Game& game, Position before, Position after, bool backwards, Needs& needs) {
  const auto leaves = [&](Square from, Direction way) { return !game.has(advance(from, way)); };
  const auto place = [](Position position, Square square) {
    return static_cast<int>(count_bits(position.bits() & (square.bit() - 1)));
  };
  if (backwards) std::swap(before, after);
  const auto [from, to] = Move::between(before, after);
  const Direction way{std::clamp(to.row - from.row, -1, 1),
                      std::clamp(to.column - from.column, -1, 1)};
  const int shift = to.index() - from.index();  // This tells the direction and the length.
  const bool onto_edge = leaves(to, way);
  const bool off_edge = leaves(from, {-way.down, -way.right});
  const bool along_edge = leaves(to, {way.right, way.down}) || leaves(to, {-way.right, -way.down});
  needs[{kHalf, shift, backwards ? 1 : 0}] = 6;
  needs[{kLine, shift, way.down != 0 ? to.row : to.column}] = onto_edge ? 12 : off_edge ? 4 : 2;
  needs[{kOrder, place(before, from), place(after, to)}] = 2;
  if (along_edge) needs[{kLane, shift, way.down != 0 ? to.column : to.row}] = 2;
  if (along_edge && onto_edge) needs[{kCorner, to.row, to.column}] = 6;
  if (backwards ? off_edge : onto_edge) needs[{kFromOneEnd, backwards ? -shift : shift, 0}] = 4;
}

Needs needs_of(const Game& game, const SinglePaths::Trail& trail) {
  Needs needs;
  Direction ground{};
  for (std::size_t index = 1; index < trail.size(); ++index) {
    add_needs(game, trail[index - 1], trail[index], 2 * index > trail.size(), needs);
    const auto [from, to] = Move::between(trail[index - 1], trail[index]);
    ground = {ground.down + to.row - from.row, ground.right + to.column - from.column};
    needs[{kGround, std::abs(ground.down), 0}] = needs[{kGround, 0, std::abs(ground.right)}] = 2;
  }
  return needs;
}

}  // namespace

SinglePaths::SinglePaths(const Game& game, int limit)
    : game_(game), rules_(game), solver_(game), limit_(limit) {
  std::map<std::array<int, 2>, std::vector<Move>> kinds;
  for (const Square to : Position::from_bits(game.board()).squares()) {
    for (const Direction way : kDirections) {
      for (const Square from : {advance(to, way, -1), advance(to, way, -2)}) {
        if (!game.has(from)) continue;
        kinds[{way.down != 0 ? to.row : to.column, to.index() - from.index()}].push_back(
            {from, to});
      }
    }
  }
  for (const auto& [kind, moves] : kinds) kinds_.push_back(moves);
}

SinglePaths::Trail SinglePaths::grow(std::size_t turn, Random& random) const {
  Trail longest;
  for (int attempts = 5; attempts > 0 && std::ssize(longest) <= limit_; --attempts) {
    const Move move = random.pick(kinds_[turn % kinds_.size()]);
    const Position before = position_before(game_, move, random);
    if (!game_.has(before)) continue;
    // The moves that come earlier are added first, while the trail is reversed.
    Trail trail{move.apply(before), before};
    int earlier = random.between(0, (limit_ - 1) / 2);
    while (earlier > 0 && extend(trail, random)) --earlier;
    std::ranges::reverse(trail);
    while (std::ssize(trail) <= limit_ && extend(trail, random)) continue;
    if (trail.size() > longest.size()) longest = trail;
  }
  if (turn / kinds_.size() % 2 != 0) std::ranges::reverse(longest);
  return longest;
}

// Adds a move if there is one that keeps the path the only shortest one. That holds if no other
// neighbour of the new end is as near to the start as the old end is.
bool SinglePaths::extend(Trail& trail, Random& random) const {
  const Position last = trail.back();
  const Position previous = trail[trail.size() - 2];
  const int moves = static_cast<int>(trail.size()) - 1;
  const auto is_rival = [&](Position other) {
    return other != last && solver_.reachable(trail.front(), other, moves);
  };
  const std::vector<Position> alternatives = rules_.neighbours(previous);
  std::vector<Position> candidates = rules_.neighbours(last);
  // A move that could have come before the last one nearly always fails, so it is not tried.
  std::erase_if(candidates, [&](Position next) {
    const Position swapped = Position::from_bits(previous.bits() ^ last.bits() ^ next.bits());
    return next == previous || std::ranges::count(alternatives, swapped) != 0;
  });
  random.shuffle(candidates);
  const auto found = std::ranges::find_if(candidates, [&](Position next) {
    return std::ranges::none_of(rules_.neighbours(next), is_rival);
  });
  if (found == candidates.end()) return false;
  trail.push_back(*found);
  return true;
}

// This is the greedy method for a set cover: take the pair that adds the most, again and again.
std::vector<Pair> SinglePaths::most_varied(std::size_t count, Random& random) const {
  std::vector<std::pair<Pair, Needs>> candidates;
  for (std::size_t turn = 0; turn < 4 * kinds_.size(); ++turn) {
    const Trail trail = grow(turn, random);
    if (std::ssize(trail) <= limit_) continue;
    candidates.emplace_back(Pair{trail.front(), trail.back()}, needs_of(game_, trail));
  }
  std::vector<Pair> picked;
  while (picked.size() < count && !candidates.empty()) {
    std::vector<int> gains;
    for (const auto& [pair, needs] : candidates) {
      gains.push_back(count_moves(rules_, pair));
      for (const auto& [need, weight] : needs) gains.back() += weight;
    }
    const auto best = candidates.begin() + (std::ranges::max_element(gains) - gains.begin());
    const auto [pair, met] = *best;
    picked.push_back(pair);
    candidates.erase(best);
    for (auto& candidate : candidates) {
      for (const auto& [need, weight] : met) candidate.second.erase(need);
    }
  }
  return picked;
}

}  // namespace solitaire
