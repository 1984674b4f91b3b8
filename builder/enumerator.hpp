#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "builder/key_graph.hpp"
#include "builder/pattern_table.hpp"
#include "core/format/key_set.hpp"

namespace solitaire {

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
