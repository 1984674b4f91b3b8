#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "builder/enumerator.hpp"

namespace solitaire {

/// Learns from some of the sets which patterns are common, and how large the file will be.
class Sample {
 public:
  /// Chooses the classes to sample. The first few of them are a fair sample too.
  static std::vector<ClassNumber> choose(const Classes& classes);

  /// The sample takes no more sets once it has `max_patterns` patterns.
  explicit Sample(std::size_t max_patterns) : max_patterns_(max_patterns) {}

  void add(SetGroup group);

  /// Estimates the size of the whole file. The sample must not be empty.
  [[nodiscard]] std::uint64_t estimated_bytes(const Manifest& manifest) const;

  /// Puts the commonest patterns first, so that they get short numbers and share a few frames.
  [[nodiscard]] PatternTable ranked_patterns() const;

 private:
  [[nodiscard]] double estimated_patterns(double scale) const;

  std::size_t max_patterns_;
  PatternTable table_;
  std::vector<std::uint64_t> uses_;  // For each pattern number, how many cells have it.
  std::vector<double> growth_{1};    // Element n counts the patterns of the first n sets.
  std::size_t cells_ = 0;
  std::size_t words_ = 0;
};

}  // namespace solitaire
