#include "query/batch.hpp"

#include <algorithm>
#include <type_traits>

namespace solitaire {

template <typename Answer>
void BatchRunner::answer(std::span<const Pair> pairs, int max_moves, std::span<Answer> answers) {
  constexpr bool kVerdictOnly = std::is_same_v<Answer, bool>;
  for (std::size_t first = 0; first < pairs.size(); first += kWindow) {
    const std::size_t count = std::min(kWindow, pairs.size() - first);
    for (std::size_t pair = 0; pair < count; ++pair) {
      positions_[2 * pair] = pairs[first + pair].from;
      positions_[2 * pair + 1] = pairs[first + pair].to;
    }
    const std::span keys(keys_.data(), 2 * count);
    const std::span sets(sets_.data(), 2 * count);
    file_.find_keys({positions_.data(), 2 * count}, keys);
    file_.find_sets(keys, sets, copies_);
    intersector_.run(sets, max_moves, kVerdictOnly ? max_moves : 0, {meetings_.data(), count});
    for (std::size_t pair = 0; pair < count; ++pair) {
      const int moves = meetings_[pair].moves;
      if constexpr (kVerdictOnly) {
        answers[first + pair] = moves <= max_moves;
      } else if constexpr (std::is_same_v<Answer, std::optional<int>>) {
        answers[first + pair] = moves <= max_moves ? Answer(moves) : std::nullopt;
      } else {
        answers[first + pair] = moves <= max_moves ? Answer(read_path(pair)) : std::nullopt;
      }
    }
  }
}

template void BatchRunner::answer(std::span<const Pair>, int, std::span<bool>);
template void BatchRunner::answer(std::span<const Pair>, int, std::span<std::optional<int>>);
template void BatchRunner::answer(std::span<const Pair>, int, std::span<std::optional<Path>>);

// Goes from a position `moves` from one end of a pair to that end, each time to a neighbour that
// the end's set holds at a radius of one move less.
template <typename Visit>
void BatchRunner::walk_to_centre(std::size_t end, Position from, int moves, Visit visit) {
  const KeySet set = sets_[end].keys;
  const KeySymmetry to_stored(inverse(sets_[end].orientation));
  std::array<Position, kDirections.size() * 32> near;
  std::array<Key, near.size()> keys;
  for (; moves > 1; --moves) {
    std::size_t count = 0;
    rules_->for_each_neighbour(from, [&](Position next) { near[count++] = next; });
    file_.find_keys({near.data(), count}, {keys.data(), count});
    const auto nearer = run_kernel([&]<typename Cpu>(Cpu) {
      return std::find_if(keys.data(), keys.data() + count, [&](Key key) {
        key = to_stored(key);
        const auto number = patterns_.shrink(set.pattern_at<Cpu>(key), radius_ - moves + 1);
        const std::size_t place = key.code() % kKeysPerCell;
        return (patterns_.read(number).keys()[place / 64] & bit_at(place % 64)) != 0;
      });
    });
    const auto index = static_cast<std::size_t>(nearer - keys.data());
    if (index == count) file_.records().file().fail("is damaged: its sets contradict each other");
    visit(std::exchange(from, near[index]), near[index]);
  }
  if (moves == 1) visit(from, positions_[end]);
}

Path BatchRunner::read_path(std::size_t pair) {
  if (!rules_) rules_.emplace(file_.info().game);
  const Meeting meeting = meetings_[pair];
  const Position middle = file_.position_of(KeySymmetry(sets_[2 * pair].orientation)(meeting.key));
  const int before = std::max(0, meeting.moves - radius_);
  Path path(static_cast<std::size_t>(meeting.moves));
  auto back = path.begin() + before;
  auto forth = back;
  walk_to_centre(2 * pair, middle, before,
                 [&](Position from, Position to) { *--back = Move::between(to, from); });
  walk_to_centre(2 * pair + 1, middle, meeting.moves - before,
                 [&](Position from, Position to) { *forth++ = Move::between(from, to); });
  return path;
}

std::vector<Key> BatchRunner::within(Key centre, int moves) {
  file_.find_sets({&centre, 1}, {sets_.data(), 1}, copies_);
  std::vector<Key> keys = patterns_.keys(sets_[0].keys.decode(), radius_ - moves);
  std::ranges::transform(keys, keys.begin(), KeySymmetry(centre.orientation()));
  return keys;
}

}  // namespace solitaire
