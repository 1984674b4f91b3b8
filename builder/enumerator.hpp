#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "builder/classes.hpp"
#include "builder/pattern_table.hpp"
#include "core/format/key_set.hpp"
#include "core/format/manifest.hpp"

namespace solitaire {

/// The moves of a game, between keys. Only the representatives' moves are listed. To get the moves
/// of another key, apply its orientation to those of its representative.
class KeyGraph {
 public:
  /// Neighbours come in rows of a fixed length, so the processor can predict the loop over them.
  using Row = std::array<Key, 8>;

  KeyGraph(const Game& game, const Classes& classes);

  /// A bit for each orientation that leaves the representative as it is; 0 for an unused number.
  [[nodiscard]] std::uint8_t symmetry_mask(ClassNumber number) const {
    return symmetry_mask_[index_of(number)];
  }

  /// The keys one move from the representative. The last row is padded with its own key.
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

/// The sets of some classes. Their pattern numbers refer to the group's own list of patterns.
struct SetGroup {
  /// The set of an unused class number has no cells.
  std::vector<CellList> sets;
  /// The sets for the standard radius, if the database's radius is larger.
  std::vector<CellList> standard_sets;
  /// The patterns, indexed by their numbers. Each comes after its inner pattern.
  std::vector<Pattern> patterns;
  /// Element k counts the positions within k moves, summed over the sets.
  std::array<std::uint64_t, kMaxRadius + 1> positions{};

  /// Changes the sets to use the numbers that `number_of` gives to their patterns.
  template <typename NumberOf>
  void renumber(NumberOf number_of) {
    std::vector<PatternNumber> numbers{0};
    for (const Pattern& pattern : std::span(patterns).subspan(1)) {
      numbers.push_back(number_of(Pattern{pattern.keys, numbers[pattern.inner]}));
    }
    for (std::vector<CellList>* list : {&sets, &standard_sets}) {
      for (CellList& set : *list) {
        for (PatternNumber& number : set.patterns) number = numbers[number];
      }
    }
  }
};

/// Finds the keys near representatives by breadth-first search. Not thread-safe.
class Enumerator {
 public:
  Enumerator(const KeyGraph& graph, const Manifest& manifest);

  SetGroup enumerate(std::span<const ClassNumber> numbers);

 private:
  void enumerate(ClassNumber number, SetGroup& group);
  [[nodiscard]] CellList list_cells() const;
  void grow(std::size_t frontier_begin);

  const KeyGraph& graph_;
  int radius_;
  PatternTable table_;
  std::vector<Bits256> keys_;              // For each cell, the keys that were found so far.
  std::vector<PatternNumber> numbers_;     // For each cell, its pattern one move earlier.
  Bytes seen_;                             // For each key, whether it was found.
  std::vector<std::uint64_t> used_cells_;  // A bit for each cell in which a key was found.
  std::vector<std::uint32_t> cells_;
  std::vector<Key> queue_;
  std::size_t found_ = 0;
};

}  // namespace solitaire
