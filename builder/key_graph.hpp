#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "builder/classes.hpp"
#include "core/format/key.hpp"
#include "solitaire/game.hpp"

namespace solitaire {

/// The moves of a game, between keys. Only the representatives' moves are listed, because any other
/// key's are those turned by its orientation.
class KeyGraph {
 public:
  /// A fixed length spares the search a loop whose end cannot be predicted.
  using Row = std::array<Key, 8>;

  KeyGraph(const Game& game, const Classes& classes);

  [[nodiscard]] std::size_t class_numbers() const { return symmetry_mask_.size(); }

  /// A bit for each orientation that leaves the representative as it is; 0 for an unused number.
  [[nodiscard]] std::uint8_t symmetry_mask(ClassNumber number) const {
    return symmetry_mask_[index_of(number)];
  }

  /// Every key of every position one move from the representative. Its own key fills the last row.
  [[nodiscard]] std::span<const Row> neighbours(ClassNumber number) const {
    return {neighbours_.data() + starts_[index_of(number)],
            neighbours_.data() + starts_[index_of(number) + 1]};
  }

  [[nodiscard]] std::size_t max_neighbours() const { return max_neighbours_; }

 private:
  std::vector<std::uint8_t> symmetry_mask_;
  std::vector<std::uint32_t> starts_;
  std::vector<Row> neighbours_;
  std::size_t max_neighbours_ = 0;
};

}  // namespace solitaire
