#include "query/batch.hpp"

#include <algorithm>
#include <type_traits>

namespace solitaire {
namespace {

using Goal = Intersector::Goal;

template <typename Answer>
constexpr Goal kGoal = Goal::kShortestMeeting;
template <>
constexpr Goal kGoal<bool> = Goal::kAnyMeeting;
template <>
constexpr Goal kGoal<std::optional<BestMoves>> = Goal::kAllShortestMeetings;
template <>
constexpr Goal kGoal<std::optional<PathCount>> = Goal::kAllShortestMeetings;

}  // namespace

void BatchRunner::answer(std::span<const Pair> pairs, AnswerSpan answers, int max_moves) {
  std::visit([&](auto span) { answer_all(pairs, span, max_moves); }, answers);
}

template <typename Answer>
void BatchRunner::answer_all(std::span<const Pair> pairs, std::span<Answer> answers,
                             int max_moves) {
  for (std::size_t first = 0, count = 0; first < pairs.size(); first += count) {
    // While sets are copied, fewer pairs at a time need less new memory for the copies.
    const std::size_t most = file_.target_sets(max_moves).is_copying() ? 64 : 256;
    count = std::min(most, pairs.size() - first);
    find_meetings(pairs.subspan(first, count), max_moves, kGoal<Answer>);
    for (std::size_t pair = 0; pair < count; ++pair) {
      const bool is_near = meetings_[pair].moves <= max_moves;
      if constexpr (std::is_same_v<Answer, bool>) {
        answers[first + pair] = is_near;
      } else if (is_near) {
        find(pair, answers[first + pair].emplace());
      } else {
        answers[first + pair].reset();
      }
    }
  }
}

void BatchRunner::find_meetings(std::span<const Pair> pairs, int max_moves, Goal goal) {
  meetings_.resize(pairs.size());
  for (const auto& [side, end] : {std::pair(&starts_, &Pair::from), {&targets_, &Pair::to}}) {
    side->positions.resize(pairs.size());
    side->keys.resize(pairs.size());
    std::ranges::transform(pairs, side->positions.begin(), end);
    file_.find_keys(side->positions, side->keys);
  }
  load(targets_, file_.target_sets(max_moves));
  if (max_moves > targets_.radius) {
    load(starts_, file_.sets(max_moves - targets_.radius));
    intersector_.run({starts_.sets, targets_.sets, starts_.radius, targets_.radius}, max_moves,
                     goal, meetings_);
    return;
  }
  // The target's set reaches as far as the limit, so only the start itself need be looked up in it.
  for (const OrientedSet& set : targets_.sets) prefetch_ends(set.keys.bytes());
  run_kernel([&]<typename Cpu>(Cpu) {
    for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
      meetings_[pair].moves = depth_in<Cpu>(targets_, pair, starts_.keys[pair]);
    }
  });
}

void BatchRunner::load(Side& side, const SetTable& table) {
  side.radius = table.radius();
  side.sets.resize(side.keys.size());
  table.find(side.keys, side.sets, side.copies);
}

// The moves from one end of a pair to a position, or one more than the radius if it is farther.
template <typename Cpu>
int BatchRunner::depth_in(const Side& side, std::size_t pair, Key key) {
  const OrientedSet& set = side.sets[pair];
  key = KeySymmetry(inverse(set.orientation))(key);
  int depth = side.radius + 1;
  for (std::size_t number = set.keys.pattern_at<Cpu>(key); number != 0 && depth > 0; --depth) {
    const PatternReader::View pattern = patterns_.read(number);
    if (!pattern.has(key)) break;
    number = pattern.inner();
  }
  return depth;
}

// As ShortestPaths::Filter. No branch depends on the positions, so their cache misses overlap.
template <typename Cpu>
std::size_t BatchRunner::keep_within(const Side& side, std::size_t pair,
                                     std::span<Position> positions, int moves) {
  const KeySet set = side.sets[pair].keys;
  const KeySymmetry turn(inverse(side.sets[pair].orientation));
  const int shrinks = side.radius - moves;
  std::size_t kept = 0;
  for (const Position position : positions) {
    const Key key = turn(file_.key_of(position));
    PatternReader::View pattern = patterns_.read(set.pattern_at<Cpu>(key));
    for (int shrink = 0; shrink < shrinks; ++shrink) pattern = patterns_.read(pattern.inner());
    positions[kept] = position;
    kept += pattern.has(key);
  }
  return kept;
}

ShortestPaths BatchRunner::paths_to(const Side& side, std::size_t pair) {
  const auto filter = [this, &side, pair](std::span<Position> positions, int moves) {
    const std::size_t kept = run_kernel(
        [&]<typename Cpu>(Cpu) { return keep_within<Cpu>(side, pair, positions, moves); });
    if (kept == 0) file_.records().file().fail("is damaged: its sets contradict each other");
    return kept;
  };
  return {file_.info().game, side.positions[pair], filter};
}

// Every shortest path passes through one midpoint: a position that is this many moves from the
// start, and so within the radius of the target.
int BatchRunner::moves_to_midpoint(std::size_t pair) const {
  return std::max(0, meetings_[pair].moves - targets_.radius);
}

Position BatchRunner::midpoint(std::size_t pair, Key key) const {
  return file_.position_of(KeySymmetry(starts_.sets[pair].orientation)(key));
}

std::span<const Position> BatchRunner::find_midpoints(std::size_t pair) {
  if (moves_to_midpoint(pair) == 0) return {&starts_.positions[pair], 1};
  midpoints_.clear();
  for (const Key key : intersector_.all_keys(pair)) midpoints_.push_back(midpoint(pair, key));
  // A symmetric position has several keys.
  std::ranges::sort(midpoints_);
  return {midpoints_.begin(), std::unique(midpoints_.begin(), midpoints_.end())};
}

void BatchRunner::find(std::size_t pair, int& distance) const { distance = meetings_[pair].moves; }

void BatchRunner::find(std::size_t pair, Path& path) {
  const auto [distance, key] = meetings_[pair];
  const int before = moves_to_midpoint(pair);
  const Position middle = before == 0 ? starts_.positions[pair] : midpoint(pair, key);
  path.reserve(static_cast<std::size_t>(distance));
  paths_to(starts_, pair).answer(middle, before, path);
  std::ranges::reverse(path);
  for (Move& move : path) std::swap(move.from, move.to);
  paths_to(targets_, pair).answer(middle, distance - before, path);
}

// A move is best if the position that it reaches is on a shortest path to some midpoint.
void BatchRunner::find(std::size_t pair, BestMoves& best) {
  const Position start = starts_.positions[pair];
  const int before = moves_to_midpoint(pair);
  best.distance = meetings_[pair].moves;
  if (before == 0) return paths_to(targets_, pair).answer(start, best.distance, best);
  ShortestPaths back = paths_to(starts_, pair);
  for (const Position middle : find_midpoints(pair)) back.count(middle, before);
  best.moves = file_.info().game.moves(start);
  std::erase_if(best.moves, [&](Move move) { return !back.has_passed(move.apply(start)); });
}

// Each half of a path has at most 7 moves, so the count of a half always fits in 64 bits.
void BatchRunner::find(std::size_t pair, PathCount& count) {
  const int before = moves_to_midpoint(pair);
  count = {meetings_[pair].moves, 0};
  ShortestPaths back = paths_to(starts_, pair);
  ShortestPaths forth = paths_to(targets_, pair);
  for (const Position middle : find_midpoints(pair)) {
    const __uint128_t total =
        __uint128_t{*back.count(middle, before)} * *forth.count(middle, count.distance - before) +
        *count.paths;
    if (total > UINT64_MAX) return count.paths.reset();
    count.paths = static_cast<std::uint64_t>(total);
  }
}

std::vector<Key> BatchRunner::within(Key centre, int moves) {
  OrientedSet set;
  const SetTable& table = file_.sets(moves);
  table.find({&centre, 1}, {&set, 1}, starts_.copies);
  std::vector<Key> keys = patterns_.keys(set.keys.decode(), table.radius() - moves);
  std::ranges::transform(keys, keys.begin(), KeySymmetry(centre.orientation()));
  return keys;
}

}  // namespace solitaire
