#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "builder/classes.hpp"
#include "builder/pattern_table.hpp"
#include "core/format/key_set.hpp"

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

/// The sets of some classes, with pattern numbers of their own.
struct SetGroup {
  /// An unused class number has no cells.
  std::vector<CellList> sets;
  /// The same at the standard radius, if the radius is larger.
  std::vector<CellList> standard_sets;
  /// By number. Each comes after its inner one.
  std::vector<Pattern> patterns;
  /// By radius: the positions in all the sets. One with several keys counts once in a set.
  std::array<std::uint64_t, kMaxRadius + 1> positions{};
};

/// Finds the keys near representatives by breadth-first search. For one thread at a time.
class Enumerator {
 public:
  Enumerator(const KeyGraph& graph, int radius);

  SetGroup enumerate(std::span<const ClassNumber> numbers);

 private:
  void enumerate(ClassNumber number, SetGroup& group);
  [[nodiscard]] CellList list_cells() const;
  void grow(std::size_t frontier_begin);

  const KeyGraph& graph_;
  int radius_;
  PatternTable table_;
  // By cell: the keys so far, and the number of the pattern that they made one move earlier.
  std::vector<Bits256> keys_;
  std::vector<PatternNumber> numbers_;
  Bytes seen_;                             // By key.
  std::vector<std::uint64_t> used_cells_;  // A bit per cell.
  std::vector<std::uint32_t> cells_;
  std::vector<Key> queue_;
  std::size_t found_ = 0;
};

}  // namespace solitaire
