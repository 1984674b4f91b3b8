#include "generate/looser_rules.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>
#include <utility>

#include "core/game/rules.hpp"

namespace solitaire {
namespace {

using Wrap = LooserRule::Wrap;

constexpr std::array<Direction, 8> kAllDirections{
    {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}}};

// The bit of the square `count` squares on; zero if that is off the board even after wrapping.
std::uint64_t ahead(const Game& game, Wrap wrap, Square from, Direction way, int count) {
  Square to = advance(from, way, count);
  if (wrap == Wrap::kSameColumn) to.row = (to.row - 1 + count * game.rows()) % game.rows() + 1;
  if (wrap == Wrap::kSameRow || wrap == Wrap::kNextRow) {
    const int shifted = to.column - 1 + count * game.columns();
    if (wrap == Wrap::kNextRow) to.row += shifted / game.columns() - count;
    to.column = shifted % game.columns() + 1;
  }
  return game.has(to) ? to.bit() : 0;
}

// Where a piece on `from` can land among the `others`.
std::uint64_t landings(const Game& game, const LooserRule& rule, std::uint64_t others,
                       Square from) {
  std::uint64_t steps = 0;
  std::uint64_t jumps = 0;
  std::uint64_t tried = 0;
  for (std::uint64_t untried = from.bit(); untried != 0;
       untried = rule.chains ? jumps & ~others & ~tried : 0) {
    const Square square = Square::at(static_cast<int>(lowest_bit(untried)));
    tried |= square.bit();
    for (const Direction way : std::span(kAllDirections).first(rule.diagonal ? 8 : 4)) {
      const auto at = [&](int count) { return ahead(game, rule.wrap, square, way, count); };
      const bool is_plain = way.down * way.right == 0 && game.has(advance(square, way));
      if (square == from && (is_plain || rule.steps)) steps |= at(1);
      if ((at(1) & others) == 0 && !rule.over_nothing) continue;
      jumps |= rule.over_two && (at(2) & others) != 0 ? at(3) : at(2);
    }
  }
  return (steps | jumps) & ~others & ~from.bit();
}

// One end of a breadth-first search.
struct Side {
  explicit Side(Position start) : parents{{start.bits(), start}}, frontier{start} {}

  // The positions from `last` back to the start.
  [[nodiscard]] std::vector<Position> trail(Position last) const {
    std::vector<Position> positions{last};
    while (parents.at(positions.back().bits()) != positions.back()) {
      positions.push_back(parents.at(positions.back().bits()));
    }
    return positions;
  }

  std::unordered_map<std::uint64_t, Position> parents;
  std::vector<Position> frontier;
};

Path path_through(Position middle, const Side& start, const Side& target) {
  std::vector<Position> positions = start.trail(middle);
  std::ranges::reverse(positions);
  positions.pop_back();
  for (const Position position : target.trail(middle)) positions.push_back(position);
  Path path;
  for (std::size_t index = 1; index < positions.size(); ++index) {
    path.push_back(Move::between(positions[index - 1], positions[index]));
  }
  return path;
}

}  // namespace

std::vector<Move> LooserRule::moves(const Game& game, Position position) const {
  std::vector<Move> found;
  found.reserve(kAllDirections.size() * count_bits(position.bits()));
  for (const auto index : SetBits(position.bits())) {
    const Square from = Square::at(static_cast<int>(index));
    for (const auto to : SetBits(landings(game, *this, position.bits() ^ from.bit(), from))) {
      found.push_back({from, Square::at(static_cast<int>(to))});
    }
  }
  return found;
}

std::vector<Move> LooserRule::illegal_moves(const Game& game, Position position) const {
  std::vector<Move> found = moves(game, position);
  for (const Move legal : kLegalMoves.moves(game, position)) std::erase(found, legal);
  return found;
}

bool LooserRule::allows(const Game& game, Position position, Move move) const {
  return std::ranges::count(moves(game, position), move) != 0;
}

std::optional<Path> LooserRule::path(const Game& game, Pair pair, int max_moves) const {
  if (pair.from == pair.to) return Path();
  std::array sides{Side(pair.from), Side(pair.to)};
  for (int length = 1; length <= max_moves; ++length) {
    const std::size_t smaller = sides[0].frontier.size() <= sides[1].frontier.size() ? 0 : 1;
    Side& side = sides[smaller];
    for (const Position position : std::exchange(side.frontier, {})) {
      for (const Move move : moves(game, position)) {
        const Position next = move.apply(position);
        if (!side.parents.try_emplace(next.bits(), position).second) continue;
        if (sides[1 - smaller].parents.contains(next.bits())) {
          return path_through(next, sides[0], sides[1]);
        }
        side.frontier.push_back(next);
      }
    }
  }
  return std::nullopt;
}

}  // namespace solitaire
