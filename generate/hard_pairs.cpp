// The hard mix. docs/checking.md lists its traps.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>

#include "core/game/rules.hpp"
#include "core/game/symmetry.hpp"
#include "generate/cases.hpp"
#include "generate/looser_rules.hpp"
#include "generate/random_walker.hpp"
#include "generate/special_positions.hpp"

namespace solitaire {
namespace {

using Ends = RandomWalker::Ends;

enum class Trap : std::uint8_t {
  kJump,
  kLooserRule,
  kAtLimit,
  kPastLimit,
  kPieceOrder,
  kLastSquare,
  kEqual,
  kNear,
  kTwoSpecial,
  kImage,
};

// How many pairs of a trap are in the first hand, and in each later one.
struct Share {
  Trap trap;
  std::size_t first;
  std::size_t later;
};

constexpr std::size_t kFirstHand = 20;
constexpr std::size_t kLaterHand = 50;
constexpr std::array<Share, 10> kShares{{
    {Trap::kJump, 4, 12},
    {Trap::kLooserRule, 7, 11},
    {Trap::kAtLimit, 1, 7},
    {Trap::kPastLimit, 2, 10},
    {Trap::kPieceOrder, 2, 1},
    {Trap::kLastSquare, 1, 1},
    {Trap::kEqual, 2, 1},
    {Trap::kNear, 1, 2},
    {Trap::kTwoSpecial, 0, 3},
    {Trap::kImage, 0, 2},
}};

// The order in which looser rules are dealt: the first hand has room for the broadest of each kind.
constexpr std::array<std::size_t, kLooserRules.size()> kRuleOrder{0, 1, 2, 6, 7, 8, 9, 10, 3, 4, 5};

struct Card {
  Trap trap;
  // Counts the cards of this trap through all hands, so that its variants take turns.
  std::size_t turn;
};

// Each hand is shuffled by a stream of its own, which no pair's number reaches.
Card deal(std::uint64_t number, const Random& random) {
  const std::uint64_t hand = (number + kLaterHand - kFirstHand) / kLaterHand;
  std::vector<Card> cards;
  cards.reserve(kLaterHand);
  for (const Share& share : kShares) {
    const std::size_t dealt = hand == 0 ? 0 : share.first + (hand - 1) * share.later;
    for (std::size_t index = 0; index < (hand == 0 ? share.first : share.later); ++index) {
      cards.push_back({share.trap, dealt + index});
    }
  }
  random.stream(UINT64_MAX - 1 - hand).shuffle(cards);
  return cards[hand == 0 ? number : (number - kFirstHand) % kLaterHand];
}

// No fewer moves take each piece to the square in the same place of the target's list.
int fewest_moves_in_order(const Case& each) {
  int moves = 0;
  for (std::size_t piece = 0; piece < each.from.size(); ++piece) {
    moves += (std::abs(each.from[piece].row - each.to[piece].row) + 1) / 2 +
             (std::abs(each.from[piece].column - each.to[piece].column) + 1) / 2;
  }
  return moves;
}

// Each trap gives nothing if its random choices led nowhere.
class HardPairs {
 public:
  HardPairs(const Database& database, int limit)
      : game_(database.game()), limit_(limit), walker_(database) {}

  Case operator()(std::uint64_t number, Random& random) const {
    const Card card = deal(number, random);
    // A game may have no room for a trap at all, so only the first hand insists.
    for (int attempts = number < kFirstHand ? 128 : 3; attempts > 0; --attempts) {
      if (std::optional<Case> made = make(card, random)) return std::move(*made);
    }
    const Position start = special_position(game_, random);
    const int distance = random.between(limit_, limit_ + 1);
    return shuffled_case(walker_.walk_apart({start, start}, distance, Ends::kBoth, random).pair,
                         random);
  }

 private:
  std::optional<Case> make(Card card, Random& random) const {
    const Position start = special_position(game_, random);
    const Ends ends = card.turn % 3 == 2 ? Ends::kBoth : Ends::kTarget;
    switch (card.trap) {
      case Trap::kJump:
        return needing_a_jump(card.turn, random);
      case Trap::kLooserRule:
        return tempting(kLooserRules[kRuleOrder[card.turn % kRuleOrder.size()]], random);
      case Trap::kAtLimit:
        return walk({start, start}, limit_, ends, random);
      case Trap::kPastLimit:
        return walk({start, start}, limit_ + 1, ends, random);
      case Trap::kPieceOrder:
        return out_of_order(card.turn, random);
      case Trap::kLastSquare:
        return leaving_the_last_square(random);
      case Trap::kEqual:
        return equal(card.turn, start, random);
      case Trap::kNear:
        return walk({start, start}, random.between(1, card.turn == 0 ? 1 : std::max(1, limit_ - 1)),
                    ends, random);
      case Trap::kTwoSpecial:
        return shuffled_case({start, special_position(game_, random)}, random);
      case Trap::kImage:
        break;
    }
    return shuffled_case({start, apply_symmetry(game_, random.pick(orientations(game_)), start)},
                         random);
  }

  // Either end may come first.
  std::optional<Case> walk(Pair pair, int distance, Ends ends, Random& random) const {
    RandomWalker::Result walked = walker_.walk_apart(pair, distance, ends, random);
    if (!walked.arrived) return std::nullopt;
    if (random.coin()) std::swap(walked.pair.from, walked.pair.to);
    return shuffled_case(walked.pair, random);
  }

  // With no move to spare, a solver that lacks this jump is likely to say NO. Directions take
  // turns, and so do the lines of the board.
  std::optional<Case> needing_a_jump(std::size_t turn, Random& random) const {
    if (limit_ == 0) return equal(1, special_position(game_, random), random);
    const Direction way = kDirections[turn % kDirections.size()];
    const auto coordinate = [&](int step, int side) {
      if (step != 0) return random.between(1, std::max(1, side - 2)) + 1 - step;
      return static_cast<int>(turn / kDirections.size() % static_cast<std::size_t>(side)) + 1;
    };
    const Square from{coordinate(way.down, game_.rows()), coordinate(way.right, game_.columns())};
    const Move jump{from, advance(from, way, 2)};
    if (!game_.has(jump.from) || !game_.has(jump.to)) return std::nullopt;
    const Position before =
        random.fill({from, advance(from, way)}, game_.board() & ~jump.to.bit(), game_.pieces());
    if (!game_.has(before)) return std::nullopt;
    // The jumper goes on alone for half of the moves. Otherwise the jump could come later, where a
    // search from the target finds it as the opposite jump.
    const RandomWalker::Result alone =
        walker_.walk_apart({before, jump.apply(before)}, limit_ / 2 + 1, Ends::kTarget, random,
                           before.bits() ^ from.bit());
    const RandomWalker::Result walked = walker_.walk_apart(alone.pair, limit_, Ends::kBoth, random);
    if (!alone.arrived || !walked.arrived) return std::nullopt;
    return shuffled_case(walked.pair, random);
  }

  // Too far, but within the limit for a solver that allows the rule's move.
  std::optional<Case> tempting(const LooserRule& rule, Random& random) const {
    for (int attempt = 0; attempt < 32 && limit_ > 0; ++attempt) {
      const Position start = special_position(game_, random);
      if (const std::vector<Move> moves = rule.illegal_moves(game_, start); !moves.empty()) {
        return walk({start, random.pick(moves).apply(start)}, limit_ + 1, Ends::kBoth, random);
      }
    }
    const Position start = special_position(game_, random);
    return limit_ > 0 ? std::nullopt : walk({start, start}, 1, Ends::kTarget, random);
  }

  // Within the limit, but not for a solver that tells the pieces apart. Every other target is in
  // descending order, from which std::next_permutation tries no other.
  std::optional<Case> out_of_order(std::size_t turn, Random& random) const {
    const Position start = corner_position(game_, random);
    std::optional<Case> made = walk({start, start}, limit_, Ends::kTarget, random);
    if (!made) return std::nullopt;
    if (turn % 2 == 0) std::ranges::sort(made->to, std::greater(), &Square::index);
    return fewest_moves_in_order(*made) > limit_ ? made : std::nullopt;
  }

  // Within the limit, but not for a solver whose tables end one row or column early.
  std::optional<Case> leaving_the_last_square(Random& random) const {
    const Position start = last_row_position(game_, random);
    const Square last{game_.rows(), game_.columns()};
    std::optional<Case> made = walk({start, start}, limit_, Ends::kTarget, random);
    if (made && limit_ > 0 && made->pair().from.has(last) == made->pair().to.has(last))
      made.reset();
    return made;
  }

  // Every other one is the same line twice, on the last row.
  Case equal(std::size_t turn, Position start, Random& random) const {
    if (turn % 2 != 0) return shuffled_case({start, start}, random);
    const std::vector<Square> squares = last_row_position(game_, random).squares();
    return {squares, squares};
  }

  Game game_;
  int limit_;
  RandomWalker walker_;
};

}  // namespace

PairSource hard_pairs(const Database& database, int moves) { return HardPairs(database, moves); }

}  // namespace solitaire
