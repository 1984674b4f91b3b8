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
  std::visit([&](auto span) { this->answer_all(pairs, span, max_moves); }, answers);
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
  targets_.load(file_.target_sets(max_moves));
  if (max_moves > targets_.radius) {
    starts_.load(file_.sets(max_moves - targets_.radius));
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

void BatchRunner::Side::load(const SetTable& table) {
  radius = table.radius();
  sets.resize(keys.size());
  table.find(keys, sets, copies);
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

// As ShortestPaths::Filter. Each step has a short loop of its own, in which cache misses overlap.
template <typename Cpu>
std::size_t BatchRunner::keep_within(const Side& side, std::size_t pair, std::span<Edge> edges,
                                     int moves) {
  const KeySet set = side.sets[pair].keys;
  const KeySymmetry turn(inverse(side.sets[pair].orientation));
  if (look_ups_.size() < edges.size()) look_ups_.resize(edges.size());
  const std::span look_ups(look_ups_.data(), edges.size());
  for (std::size_t index = 0; index < edges.size(); ++index) {
    look_ups[index].key = turn(file_.key_of(edges[index].to));
  }
  for (LookUp& each : look_ups) each.pattern = set.pattern_at<Cpu>(each.key);
  for (int radius = side.radius; radius > moves; --radius) {
    for (LookUp& each : look_ups) each.pattern = patterns_.read(each.pattern).inner();
  }
  std::size_t kept = 0;
  for (std::size_t index = 0; index < edges.size(); ++index) {
    edges[kept] = edges[index];
    kept += patterns_.read(look_ups[index].pattern).has(look_ups[index].key);
  }
  return kept;
}

ShortestPaths BatchRunner::paths_to(const Side& side, std::size_t pair) {
  const auto filter = [this, &side, pair](std::span<Edge> edges, int moves, auto wanted) {
    const std::size_t kept = run_kernel([&]<typename Cpu>(Cpu) -> std::size_t {
      if (wanted == ShortestPaths::Wanted::kAll) return keep_within<Cpu>(side, pair, edges, moves);
      for (const Edge edge : edges) {
        edges.front() = edge;
        if (depth_in<Cpu>(side, pair, file_.key_of(edge.to)) <= moves) return 1;
      }
      return 0;
    });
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

std::vector<Position> BatchRunner::find_midpoints(std::size_t pair) const {
  if (moves_to_midpoint(pair) == 0) return {starts_.positions[pair]};
  std::vector<Position> midpoints;
  for (const Key key : intersector_.all_keys(pair)) midpoints.push_back(midpoint(pair, key));
  // A symmetric position has several keys.
  std::ranges::sort(midpoints);
  midpoints.erase(std::ranges::unique(midpoints).begin(), midpoints.end());
  return midpoints;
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
  const ShortestPaths back = paths_to(starts_, pair);
  std::vector<Position> layer = find_midpoints(pair);
  for (int moves = before; moves > 1; --moves) layer = back.next_layer(layer, moves);
  for (const Position next : layer) best.moves.push_back(Move::between(start, next));
  std::ranges::sort(best.moves, in_reading_order);
}

// Each half of a path has at most 7 moves, so the count of a half always fits in 64 bits.
void BatchRunner::find(std::size_t pair, PathCount& count) {
  const int before = moves_to_midpoint(pair);
  count = {meetings_[pair].moves, 0};
  const std::vector<Position> midpoints = find_midpoints(pair);
  const std::vector<Count> back = paths_to(starts_, pair).count(midpoints, before);
  const std::vector<Count> forth =
      paths_to(targets_, pair).count(midpoints, count.distance - before);
  for (std::size_t index = 0; index < midpoints.size(); ++index) {
    std::uint64_t through = 0;
    const bool is_huge = __builtin_mul_overflow(*back[index], *forth[index], &through);
    add_to(count.paths, is_huge ? Count() : through);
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
