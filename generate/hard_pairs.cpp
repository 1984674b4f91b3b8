// The hard mix. docs/generating.md lists its traps.
#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <tuple>

#include "core/game/symmetry.hpp"
#include "generate/cases.hpp"
#include "generate/looser_rules.hpp"
#include "generate/random_positions.hpp"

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

// The positions along a path, from the start to the target.
using Trail = std::vector<Position>;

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

Needs needs_of(const Game& game, const Trail& trail) {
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

// The legal moves at both ends of a pair. The more there are, the more positions a solver stores,
// so the likelier it is to overflow a queue or to confuse two keys.
int count_moves(const Rules& rules, Pair pair) {
  return static_cast<int>(rules.neighbours(pair.from).size() + rules.neighbours(pair.to).size());
}

// Makes pairs that have a single shortest path. When that path is as long as the limit, a solver
// that loses any of its moves or positions answers NO. Safe to call from many threads at once.
class SinglePaths {
 public:
  SinglePaths(const Game& game, int limit)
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

  // Returns a path that is the only shortest one between its ends. The kinds of move take turns to
  // be in its first half, and then to be played backwards in its second half. The path is shorter
  // than the limit if it could not be extended, and empty if the game has no move of that kind.
  Trail grow(std::size_t turn, Random& random) const {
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

  // Grows many paths, and picks up to `count` that together test the most parts of a solver.
  // This is the greedy method for a set cover: take the pair that adds the most, again and again.
  std::vector<Pair> most_varied(std::size_t count, Random& random) const {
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

 private:
  // Adds a move if there is one that keeps the path the only shortest one. That holds if no other
  // neighbour of the new end is as near to the start as the old end is.
  bool extend(Trail& trail, Random& random) const {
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
      return next == previous || std::ranges::contains(alternatives, swapped);
    });
    random.shuffle(candidates);
    const auto found = std::ranges::find_if(candidates, [&](Position next) {
      return std::ranges::none_of(rules_.neighbours(next), is_rival);
    });
    if (found == candidates.end()) return false;
    trail.push_back(*found);
    return true;
  }

  Game game_;
  Rules rules_;
  Solver solver_;
  int limit_;
  // Moves are of one kind if they have the same direction and length, and reach the same line.
  std::vector<std::vector<Move>> kinds_;
};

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
    const std::scoped_lock lock(picked_->mutex);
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
      const Trail trail = paths_.grow(card.turn, random);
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
      const std::vector<Move> moves = rule.moves_beyond(kLegalMoves, game_, start);
      if (moves.empty()) continue;
      const Move move = random.pick(moves);
      Position end = move.apply(start);
      // The same move again, if there is one, takes crowded pieces farther together. That also
      // tempts a solver that lets two pieces share a square on the way.
      const std::vector<Move> more = rule.moves_beyond(kLegalMoves, game_, end);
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
