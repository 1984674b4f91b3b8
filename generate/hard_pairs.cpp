// The hard mix. docs/generating.md lists its traps.
#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <optional>
#include <tuple>

#include "core/game/symmetry.hpp"
#include "generate/cases.hpp"
#include "generate/looser_rules.hpp"
#include "generate/random_walker.hpp"
#include "generate/single_paths.hpp"
#include "generate/special_positions.hpp"

namespace solitaire {
namespace {

enum class Trap : std::uint8_t { kSinglePath, kMostGround, kNear, kLooserRule, kPastLimit, kImage };

// The traps are dealt like cards. A share is the number of a trap's cards in the first hand, and in
// each later hand.
struct Share {
  Trap trap;
  std::size_t first;
  std::size_t later;
};

constexpr std::size_t kCardsPerHand = 20;
constexpr std::array<Share, 6> kShares{{
    {Trap::kSinglePath, 9, 8},
    {Trap::kMostGround, 1, 1},
    {Trap::kNear, 3, 1},
    {Trap::kLooserRule, 6, 4},
    {Trap::kPastLimit, 1, 5},
    {Trap::kImage, 0, 1},
}};

struct Card {
  Trap trap;
  // Counts the cards of this trap through all hands, so that its variants take turns.
  std::size_t turn;
};

// Each hand is shuffled by a random stream of its own, which no pair uses.
Card deal(std::uint64_t number, const Random& random) {
  const std::uint64_t hand = number / kCardsPerHand;
  std::vector<Card> cards;
  for (const Share& share : kShares) {
    const std::size_t dealt = hand == 0 ? 0 : share.first + (hand - 1) * share.later;
    for (std::size_t index = 0; index < (hand == 0 ? share.first : share.later); ++index) {
      cards.push_back({share.trap, dealt + index});
    }
  }
  random.stream(UINT64_MAX - 1 - hand).shuffle(cards);
  return cards[number % kCardsPerHand];
}

int shift_of(Move move) { return move.to.index() - move.from.index(); }

// A lower bound on the moves that take each piece to the square listed in the same place.
int fewest_moves_in_order(const Case& each) {
  int moves = 0;
  for (std::size_t piece = 0; piece < each.from.size(); ++piece) {
    moves += (std::abs(each.from[piece].row - each.to[piece].row) + 1) / 2 +
             (std::abs(each.from[piece].column - each.to[piece].column) + 1) / 2;
  }
  return moves;
}

class HardPairs {
 public:
  HardPairs(const Database& database, int limit)
      : game_(database.game()), limit_(limit), walker_(database), paths_(game_, limit) {}

  Case operator()(std::uint64_t number, Random& random) const {
    const Card card = deal(number, random);
    // The first hand matters most, so each of its pairs is the best of many.
    const bool is_first = number < kCardsPerHand;
    if (card.trap == Trap::kNear) return near(card.turn, random);
    if (card.trap == Trap::kMostGround) return most_ground(is_first, random);
    std::optional<Pair> best;
    if (card.trap == Trap::kSinglePath && is_first) best = first_single_path(card.turn, random);
    const Rules rules(game_);
    int wanted = best ? 0 : is_first ? 8 : 1;
    for (int attempts = is_first ? 128 : 3; attempts > 0 && wanted > 0; --attempts) {
      const std::optional<Pair> pair = draw(card, random);
      if (!pair) continue;
      --wanted;
      if (!best || count_moves(rules, *pair) > count_moves(rules, *best)) best = pair;
    }
    // A game or a limit may have no room for the trap.
    const int distance = card.trap == Trap::kSinglePath ? limit_ : limit_ + 1;
    if (!best) best = walk_from(special_position(game_, random), distance, random);
    return shuffled_case(*best, random);
  }

 private:
  // The single paths of the first hand are picked together, so they are kept for the last seed.
  struct Picked {
    std::mutex mutex;
    std::optional<std::size_t> seed_hash;
    std::vector<Pair> pairs;
  };

  [[nodiscard]] std::optional<Pair> first_single_path(std::size_t turn,
                                                      const Random& random) const {
    if (limit_ == 0) return std::nullopt;
    Random shared = random.stream(kSetUpStream);
    const std::lock_guard lock(picked_->mutex);
    if (const std::size_t seed_hash = shared.below(SIZE_MAX); picked_->seed_hash != seed_hash) {
      picked_->pairs = paths_.most_varied(kShares.front().first, shared);
      picked_->seed_hash = seed_hash;
    }
    return turn < picked_->pairs.size() ? std::optional(picked_->pairs[turn]) : std::nullopt;
  }

  // Returns nothing if the random choices led nowhere.
  std::optional<Pair> draw(Card card, Random& random) const {
    if (limit_ == 0) return std::nullopt;
    const auto walk = [&](Pair pair, int distance) {
      const auto walked = walker_.walk_apart(pair, distance, RandomWalker::Ends::kBoth, random);
      return walked.arrived ? std::optional(walked.pair) : std::nullopt;
    };
    if (card.trap == Trap::kSinglePath) {
      const SinglePaths::Trail trail = paths_.grow(card.turn, random);
      return trail.empty() ? std::nullopt : walk({trail.front(), trail.back()}, limit_);
    }
    Position start = special_position(game_, random);
    if (card.trap == Trap::kImage) {
      return Pair{start, apply_symmetry(game_, random.pick(orientations(game_)), start)};
    }
    if (card.trap == Trap::kPastLimit) {
      return card.turn % 2 == 0 ? walk({start, start}, limit_ + 1)
                                : walk_from(start, limit_ + 1, random);
    }
    // The illegal move is a short cut, and it stays one while the ends are walked apart.
    const LooserRule& rule = kLooserRules[card.turn % kLooserRules.size()];
    for (int attempts = 32; attempts > 0; --attempts, start = special_position(game_, random)) {
      const std::vector<Move> moves = rule.illegal_moves(game_, start);
      if (moves.empty()) continue;
      const Move move = random.pick(moves);
      Position end = move.apply(start);
      // The same move again, if there is one, takes crowded pieces farther together. That also
      // tempts a solver that lets two pieces share a square on the way.
      const std::vector<Move> more = rule.illegal_moves(game_, end);
      const auto again = std::ranges::find(more, shift_of(move), shift_of);
      if (again != more.end() && limit_ > 1) end = again->apply(end);
      return walk({start, end}, limit_ + 1);
    }
    return std::nullopt;
  }

  // Either end of the result may be `start`. The ends are nearer than asked if the walk got stuck.
  Pair walk_from(Position start, int distance, Random& random) const {
    const Position end =
        walker_.walk_apart({start, start}, distance, RandomWalker::Ends::kTarget, random).pair.to;
    return random.coin() ? Pair{start, end} : Pair{end, start};
  }

  // The distances under the limit take turns. Scattered pieces can neither trade places nor jump,
  // so a solver that misses the direct way finds no detour.
  Case near(std::size_t turn, Random& random) const {
    if (turn == 0) {
      const std::vector<Square> squares = last_position(game_).squares();
      return {squares, squares};
    }
    const auto distance = static_cast<int>((turn - 1) % static_cast<unsigned>(std::max(limit_, 1)));
    const bool scatters = turn <= 2 || random.coin();
    const Position start = (scatters ? scattered_position : special_position)(game_, random);
    return shuffled_case(walk_from(start, distance, random), random);
  }

  // Every move goes as far as it can towards one corner, which exposes a bound that prunes too
  // much. The first such pair also has a piece on the last square at one end, and lists the target
  // in descending order, from which std::next_permutation tries no other order.
  Case most_ground(bool is_first, Random& random) const {
    Case best;
    std::tuple<int, bool> best_score{INT_MIN, false};
    for (int attempts = is_first ? 64 : 8; attempts > 0; --attempts) {
      const Direction way{random.coin() ? 1 : -1, random.coin() ? 1 : -1};
      const auto gain = [&](Move move) {
        return (move.to.row - move.from.row) * way.down +
               (move.to.column - move.from.column) * way.right;
      };
      const Position start = is_first ? last_position(game_) : special_position(game_, random);
      Position end = start;
      int ground = 0;
      for (int made = 0; made < limit_ && game_.position_count() > 1; ++made) {
        std::vector<Move> moves = game_.moves(end);
        random.shuffle(moves);
        const Move move = *std::ranges::max_element(moves, {}, gain);
        ground += gain(move);
        end = move.apply(end);
      }
      Case made = shuffled_case(random.coin() ? Pair{start, end} : Pair{end, start}, random);
      if (is_first) std::ranges::sort(made.to, std::greater(), &Square::index);
      const std::tuple score{ground, fewest_moves_in_order(made) > limit_ &&
                                         !end.has({game_.rows(), game_.columns()})};
      if (score > best_score) std::tie(best, best_score) = std::tie(made, score);
    }
    return best;
  }

  Game game_;
  int limit_;
  RandomWalker walker_;
  SinglePaths paths_;
  std::shared_ptr<Picked> picked_ = std::make_shared<Picked>();
};

}  // namespace

PairSource hard_pairs(const Database& database, int moves) { return HardPairs(database, moves); }

}  // namespace solitaire
