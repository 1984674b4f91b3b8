#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "builder/enumerator.hpp"
#include "builder/pattern_table.hpp"

namespace solitaire {

/// What some of the sets tell about all: which patterns are common, and the size of the file.
class Sample {
 public:
  /// The classes to sample, in an order in which every beginning is a fair sample too.
  static std::vector<ClassNumber> choose(const KeyGraph& graph);

  /// Stops counting patterns once it has `max_patterns`.
  explicit Sample(std::size_t max_patterns) : max_patterns_(max_patterns) {}

  void add(const SetGroup& group);

  /// Of the sets and patterns of so many classes.
  [[nodiscard]] std::uint64_t estimated_bytes(std::size_t classes) const;

  /// The patterns, commonest first, so that most get short numbers and share a few frames.
  [[nodiscard]] PatternTable ranked_patterns() const;

 private:
  std::size_t max_patterns_;
  PatternTable table_;
  std::vector<std::uint64_t> uses_;  // By number.
  std::size_t sets_ = 0;
  std::size_t cells_ = 0;
};

}  // namespace solitaire
