#include "builder/key_graph.hpp"

#include <algorithm>

#include "core/game/ranking.hpp"
#include "core/game/rules.hpp"

namespace solitaire {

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
  for (std::uint32_t number = 0; number < class_numbers(); ++number) {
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

}  // namespace solitaire
