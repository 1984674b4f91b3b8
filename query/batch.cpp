#include "query/batch.hpp"

#include <algorithm>
#include <type_traits>

namespace solitaire {

void BatchRunner::load_window(const SetTable& table, std::span<const Pair> pairs) {
  radius_ = table.radius();
  positions_.resize(2 * pairs.size());
  keys_.resize(2 * pairs.size());
  sets_.resize(2 * pairs.size());
  meetings_.resize(pairs.size());
  for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
    positions_[2 * pair] = pairs[pair].from;
    positions_[2 * pair + 1] = pairs[pair].to;
  }
  file_.find_keys(positions_, keys_);
  table.find(keys_, sets_, copies_);
}

// The moves from one end of a pair to a position, or radius_ + 1 if its set lacks that position.
template <typename Cpu>
int BatchRunner::depth_in(std::size_t end, Key key) {
  key = KeySymmetry(inverse(sets_[end].orientation))(key);
  const std::size_t place = key.code() % kKeysPerCell;
  int depth = radius_ + 1;
  for (std::size_t number = sets_[end].keys.pattern_at<Cpu>(key); number != 0 && depth > 0;
       --depth) {
    const PatternReader::View pattern = patterns_.read(number);
    if ((pattern.keys()[place / 64] & bit_at(place % 64)) == 0) break;
    number = pattern.inner();
  }
  return depth;
}

// Within the radius, the first set shrinks to its centre, so one look-up is the whole intersection.
void BatchRunner::look_up_centres() {
  for (std::size_t end = 1; end < sets_.size(); end += 2) prefetch_ends(sets_[end].keys.bytes());
  run_kernel([&]<typename Cpu>(Cpu) {
    for (std::size_t pair = 0; pair < meetings_.size(); ++pair) {
      const Key first = keys_[2 * pair];
      meetings_[pair] = {depth_in<Cpu>(2 * pair + 1, first),
                         Key(Orientation{}, first.class_number())};
    }
  });
}

template <typename Answer>
void BatchRunner::answer(std::span<const Pair> pairs, int max_moves, std::span<Answer> answers) {
  constexpr bool kVerdictOnly = std::is_same_v<Answer, bool>;
  const SetTable& table = file_.sets_for_limit(max_moves);
  for (std::size_t first = 0, count = 0; first < pairs.size(); first += count) {
    // Fewer copies at a time touch less new memory.
    count = std::min<std::size_t>(table.is_copying() ? 64 : 256, pairs.size() - first);
    load_window(table, pairs.subspan(first, count));
    if (max_moves <= radius_) {
      look_up_centres();
    } else {
      intersector_.run(sets_, radius_, max_moves, kVerdictOnly ? max_moves : 0, meetings_);
    }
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
  for (; moves > 1; --moves) {
    const Position nearer = run_kernel([&]<typename Cpu>(Cpu) {
      // A move puts at most one piece in its place, which spares most neighbours a look-up.
      Position* last = neighbours_.data();
      rules_->for_each_neighbour(from, [&](Position next) {
        *last = next;
        last += std::popcount(next.bits() & ~positions_[end].bits()) < moves;
      });
      const Position* found = std::find_if(neighbours_.data(), last, [&](Position next) {
        return depth_in<Cpu>(end, file_.key_of(next)) < moves;
      });
      return found == last ? Position() : *found;
    });
    if (nearer == Position())
      file_.records().file().fail("is damaged: its sets contradict each other");
    visit(std::exchange(from, nearer), nearer);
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
  OrientedSet set;
  const SetTable& table = file_.sets(moves);
  table.find({&centre, 1}, {&set, 1}, copies_);
  std::vector<Key> keys = patterns_.keys(set.keys.decode(), table.radius() - moves);
  std::ranges::transform(keys, keys.begin(), KeySymmetry(centre.orientation()));
  return keys;
}

}  // namespace solitaire
