#include "generate/looser_rules.hpp"

#include <algorithm>
#include <span>
#include <unordered_set>
#include <utility>

#include "core/game/rules.hpp"

namespace solitaire {
namespace {

using Wrap = LooserRule::Wrap;

constexpr std::array<Direction, 8> kAllDirections{
    {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}}};

// The bit of the square that is `count` squares ahead, or 0 if it is off the board after wrapping.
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

// The squares on which the piece on `from` can land. `others` has the squares of the other pieces.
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
      int length = 2;
      while (length <= rule.most_jumped && (at(length) & others) != 0) ++length;
      jumps |= at(length);
    }
  }
  return (steps | jumps) & ~others & ~from.bit();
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

std::vector<Move> LooserRule::moves_beyond(const LooserRule& other, const Game& game,
                                           Position position) const {
  std::vector<Move> found = moves(game, position);
  for (const Move move : other.moves(game, position)) std::erase(found, move);
  return found;
}

bool LooserRule::allows(const Game& game, Position position, Move move) const {
  return std::ranges::contains(moves(game, position), move);
}

// This is a breadth-first search from both ends, which take turns.
std::optional<int> LooserRule::distance(const Game& game, Pair pair, int max_moves) const {
  if (pair.from == pair.to) return 0;
  std::array<std::unordered_set<Position>, 2> seen{{{pair.from}, {pair.to}}};
  std::array<std::vector<Position>, 2> frontiers{{{pair.from}, {pair.to}}};
  for (int length = 1; length <= max_moves; ++length) {
    const auto end = static_cast<std::size_t>(length % 2);
    for (const Position position : std::exchange(frontiers[end], {})) {
      for (const Move move : moves(game, position)) {
        const Position next = move.apply(position);
        if (seen[1 - end].contains(next)) return length;
        if (length < max_moves && seen[end].insert(next).second) frontiers[end].push_back(next);
      }
    }
  }
  return std::nullopt;
}

std::optional<Path> LooserRule::path(const Game& game, Pair pair, int max_moves) const {
  const std::optional<int> length = distance(game, pair, max_moves);
  if (!length) return std::nullopt;
  Path path;
  for (int left = *length - 1; left >= 0; --left) {
    const std::vector<Move> choices = moves(game, pair.from);
    path.push_back(*std::ranges::find_if(choices, [&](Move move) {
      return distance(game, {move.apply(pair.from), pair.to}, left).has_value();
    }));
    pair.from = path.back().apply(pair.from);
  }
  return path;
}

}  // namespace solitaire
