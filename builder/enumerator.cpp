#include "builder/enumerator.hpp"

#include <algorithm>
#include <utility>

#include "core/game/ranking.hpp"
#include "core/game/rules.hpp"

namespace solitaire {
namespace {

// A position that n symmetries leave unchanged has n keys, and n divides 8. So each of its keys
// counts as 8 / n eighths of a position. This table holds that number for each symmetry mask.
constexpr auto kEighths = [] {
  std::array<std::uint8_t, 256> eighths{};
  for (std::size_t own = 1; own < eighths.size(); ++own) {
    eighths[own] = static_cast<std::uint8_t>(kOrientations / count_bits(own));
  }
  return eighths;
}();

}  // namespace

KeyGraph::KeyGraph(const Game& game, const Classes& classes) {
  for (const Position representative : classes.representatives) {
    std::uint64_t own = 0;
    for (const Orientation orientation : orientations(game)) {
      if (apply_symmetry(game, orientation, representative) == representative) {
        own |= bit_at(index_of(orientation));
      }
    }
    symmetry_mask_.push_back(representative == Position() ? 0 : static_cast<std::uint8_t>(own));
  }

  const Rules rules(game);
  const Ranking ranking(game);
  starts_.push_back(0);
  for (std::uint32_t number = 0; number < symmetry_mask_.size(); ++number) {
    Row filler;
    filler.fill(Key(Orientation{0}, ClassNumber{number}));
    std::size_t count = 0;
    rules.for_each_neighbour(classes.representatives[number], [&](Position neighbour) {
      const Key key = classes.keys[ranking.rank(neighbour)];
      for (const auto own : SetBits(symmetry_mask(key.class_number()))) {
        if (count % filler.size() == 0) neighbours_.push_back(filler);
        neighbours_.back()[count++ % filler.size()] =
            KeySymmetry(key.orientation())(Key(static_cast<Orientation>(own), key.class_number()));
      }
    });
    max_neighbours_ = std::max(max_neighbours_, count);
    starts_.push_back(static_cast<std::uint32_t>(neighbours_.size()));
  }
}

Enumerator::Enumerator(const KeyGraph& graph, const Manifest& manifest)
    : graph_(graph),
      radius_(manifest.info.radius),
      keys_(manifest.bands() * kKeysPerBand / kKeysPerCell),
      numbers_(keys_.size()),
      seen_(keys_.size() * kKeysPerCell),
      used_cells_(keys_.size() / 64),
      queue_(kOrientations) {}

SetGroup Enumerator::enumerate(std::span<const ClassNumber> numbers) {
  SetGroup group;
  table_.clear();
  for (const ClassNumber number : numbers) run_kernel([&] { enumerate(number, group); });
  group.patterns.assign_range(table_.patterns());
  return group;
}

void Enumerator::enumerate(ClassNumber number, SetGroup& group) {
  found_ = 0;
  for (const auto own : SetBits(graph_.symmetry_mask(number))) {
    queue_[found_] = Key(static_cast<Orientation>(own), number);
    seen_[queue_[found_++].code()] = 1;
  }

  std::size_t eighths = 0;
  std::size_t frontier_begin = 0;
  for (int depth = 0; depth <= radius_; ++depth) {
    if (depth > 0) grow(std::exchange(frontier_begin, found_));
    for (const Key key : std::span(queue_).first(found_).subspan(frontier_begin)) {
      eighths += kEighths[graph_.symmetry_mask(key.class_number())];
      const std::size_t cell = key.code() / kKeysPerCell;
      keys_[cell][key.code() / 64 % 4] |= bit_at(key.code() % 64);
      used_cells_[cell / 64] |= bit_at(cell % 64);
    }
    group.positions[static_cast<std::size_t>(depth)] += eighths / kOrientations;
    cells_.clear();
    for (std::size_t word = 0; word < used_cells_.size(); ++word) {
      for (const auto bit : SetBits(used_cells_[word])) {
        cells_.push_back(static_cast<std::uint32_t>(word * 64 + bit));
      }
    }
    for (const auto cell : cells_) numbers_[cell] = table_.add({keys_[cell], numbers_[cell]});
    if (depth == kStandardRadius && depth < radius_) group.standard_sets.push_back(list_cells());
  }
  group.sets.push_back(list_cells());

  std::uint8_t* const seen = seen_.data();
  for (const Key key : std::span(queue_).first(found_)) seen[key.code()] = 0;
  for (const std::size_t cell : cells_) {
    keys_[cell] = {};
    numbers_[cell] = 0;
    used_cells_[cell / 64] = 0;
  }
}

CellList Enumerator::list_cells() const {
  CellList set{cells_, cells_};
  for (PatternNumber& each : set.patterns) each = numbers_[each];
  return set;
}

void Enumerator::grow(std::size_t frontier_begin) {
  const std::size_t most =
      std::min((found_ - frontier_begin) * graph_.max_neighbours(), seen_.size());
  queue_.resize(std::max(queue_.size(), found_ + most + 1));
  Key* next = queue_.data() + found_;
  std::uint8_t* const seen = seen_.data();
  for (const Key from : std::span(queue_.data() + frontier_begin, next)) {
    const KeySymmetry apply(from.orientation());
    for (const KeyGraph::Row& row : graph_.neighbours(from.class_number())) {
#pragma GCC unroll 8
      for (const Key neighbour : row) {
        const Key key = apply(neighbour);
        // Branchless append: whether a key is new cannot be predicted.
        *next = key;
        next += 1 - std::exchange(seen[key.code()], 1);
      }
    }
  }
  found_ = static_cast<std::size_t>(next - queue_.data());
}

}  // namespace solitaire
