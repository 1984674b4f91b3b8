#include "solver/ball.hpp"

#include "core/game/rules.hpp"
#include "core/system/cpu.hpp"

namespace solitaire {

Ball::Ball(const Game& game, Position centre, int max_moves)
    : ranking_(game), marks_(game.position_count()), positions_{centre}, histogram_{1} {
  marks_[ranking_.rank(centre)] = 1;
  run_kernel([&] {
    const Rules rules(game);
    const std::size_t room = most_moves(game) + 1;
    std::uint8_t* const marks = marks_.data();
    std::size_t size = 1;
    for (int moves = 1; moves <= max_moves; ++moves) {
      const std::size_t end = size;
      for (std::size_t index = end - histogram_.back(); index < end; ++index) {
        if (positions_.size() < size + room) positions_.resize(size + 16 * room);
        Position* const found = positions_.data();
        rules.for_each_neighbour(found[index], [&](Position to) {
          // Branchless append: whether a position is new cannot be predicted.
          std::uint8_t& mark = marks[ranking_.rank(to)];
          const bool is_new = mark == 0;
          mark = static_cast<std::uint8_t>(mark + is_new * (moves + 1));
          found[size] = to;
          size += is_new;
        });
      }
      if (size == end) break;
      histogram_.push_back(size - end);
    }
    positions_.resize(size);
  });
}

}  // namespace solitaire
