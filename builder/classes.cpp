#include "builder/classes.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "core/game/ranking.hpp"

namespace solitaire {
namespace {

// The blocks are ordered along a Hilbert curve, so that similar cells tend to share a bitmap word.
constexpr std::array<std::array<std::size_t, 4>, 4> kBlockOrder{
    {{0, 3, 4, 5}, {1, 2, 7, 6}, {14, 13, 8, 9}, {15, 12, 11, 10}}};

// Where a position's pieces are. The least placing of a class is its representative, so that has
// its pieces towards the top left. This keeps a set in few sectors, and each cell within one
// sector.
struct Placing {
  int block_rows = 0;
  int block_columns = 0;
  std::uint64_t cell = 0;     // Four bits for each block, in kBlockOrder, count its pieces.
  std::uint64_t squares = 0;  // Four bits for each block, in reading order, mark its pieces.

  explicit Placing(Position position) {
    for (const auto index : SetBits(position.bits())) {
      const std::size_t row = index / kMaxSide;
      const std::size_t column = index % kMaxSide;
      const std::size_t block = row / 2 * (kMaxSide / 2) + column / 2;
      block_rows += static_cast<int>(row / 2);
      block_columns += static_cast<int>(column / 2);
      cell += bit_at(kBlockOrder[row / 2][column / 2] * 4);
      squares |= bit_at(block * 4 + row % 2 * 2 + column % 2);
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

Classes::Classes(const Game& game) : keys(game.position_count()) {
  const auto chosen = choose_representatives(game);
  count = static_cast<std::uint32_t>(chosen.size());
  for (std::size_t index = 0; index < chosen.size(); ++index) {
    if (index > 0 && chosen[index].placing.cell != chosen[index - 1].placing.cell) {
      representatives.resize(divide_up(representatives.size(), kKeysPerCell) * kKeysPerCell);
    }
    representatives.push_back(chosen[index].position);
  }

  const Ranking ranking(game);
  for (std::size_t number = 0; number < representatives.size(); ++number) {
    if (representatives[number] == Position()) continue;
    for (const Orientation orientation : orientations(game)) {
      keys[ranking.rank(apply_symmetry(game, orientation, representatives[number]))] =
          Key(orientation, static_cast<ClassNumber>(number));
    }
  }
}

}  // namespace solitaire
