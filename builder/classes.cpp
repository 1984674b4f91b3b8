#include "builder/classes.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "core/format/trie.hpp"
#include "core/game/ranking.hpp"

namespace solitaire {
namespace {

// Compares in this order, so a representative has its pieces towards the top left. That keeps a
// set in few sectors, and all of a cell in one.
struct Placing {
  int block_rows = 0;
  int block_columns = 0;
  std::uint64_t cell = 0;     // A nibble a block: how many pieces it holds.
  std::uint64_t squares = 0;  // A nibble a block: which of its squares they are on.

  explicit Placing(Position position) {
    for (const auto index : SetBits(position.bits())) {
      const std::size_t row = index / kMaxSide;
      const std::size_t column = index % kMaxSide;
      const std::size_t nibble = (row / 2 * (kMaxSide / 2) + column / 2) * 4;
      block_rows += static_cast<int>(row / 2);
      block_columns += static_cast<int>(column / 2);
      cell += bit_at(nibble);
      squares |= bit_at(nibble + row % 2 * 2 + column % 2);
    }
  }

  friend auto operator<=>(const Placing&, const Placing&) = default;
};

struct Representative {
  Placing placing;
  Position position;
};

std::vector<Representative> choose_representatives(const Game& game) {
  std::vector<Representative> chosen;
  for (const Position position : all_positions(game)) {
    const Placing placing(position);
    if (std::ranges::all_of(orientations(game).subspan(1), [&](Orientation orientation) {
          return placing <= Placing(apply_symmetry(game, orientation, position));
        })) {
      chosen.push_back({placing, position});
    }
  }
  std::ranges::sort(chosen, {}, [](const Representative& each) {
    return std::tie(each.placing.cell, each.placing.squares);
  });
  return chosen;
}

}  // namespace

Classes::Classes(const Game& game) : keys(game.position_count(), Key::none()) {
  const auto chosen = choose_representatives(game);
  count = static_cast<std::uint32_t>(chosen.size());
  for (auto next = chosen.begin(); next != chosen.end();) {
    const auto cell_end = std::find_if(next, chosen.end(), [&](const Representative& each) {
      return each.placing.cell != next->placing.cell;
    });
    const auto alignment =
        std::min(kLeafSpan, std::bit_ceil(static_cast<std::size_t>(cell_end - next)));
    representatives.resize(divide_up(representatives.size(), alignment) * alignment);
    for (; next != cell_end; ++next) representatives.push_back(next->position);
  }

  const Ranking ranking(game);
  for (std::size_t number = 0; number < representatives.size(); ++number) {
    if (representatives[number] == Position()) continue;
    for (const Orientation orientation : orientations(game)) {
      Key& key = keys[ranking.rank(apply_symmetry(game, orientation, representatives[number]))];
      if (key == Key::none()) key = Key(orientation, static_cast<ClassNumber>(number));
    }
  }
}

}  // namespace solitaire
