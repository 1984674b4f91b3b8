#include "builder/sample.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace solitaire {
namespace {

constexpr std::size_t kClassesPerSample = 8;

// As in the standard game. Others differ by up to a third.
constexpr double kBytesPerSet = 24;
constexpr double kBytesPerCell = 2.7;
constexpr double kBytesPerPattern = 19;

}  // namespace

std::vector<ClassNumber> Sample::choose(const KeyGraph& graph) {
  std::vector<ClassNumber> used;
  for (std::uint32_t number = 0; number < graph.class_numbers(); ++number) {
    if (graph.symmetry_mask(ClassNumber{number}) != 0) used.push_back(ClassNumber{number});
  }
  // Multiples of the golden ratio spread evenly.
  std::vector<ClassNumber> chosen(divide_up(used.size(), kClassesPerSample));
  std::uint32_t fraction = 0;
  for (ClassNumber& number : chosen) number = used[(fraction += 0x9E3779B9) * used.size() >> 32];
  return chosen;
}

void Sample::add(const SetGroup& group) {
  if (sets_ > 0 && table_.size() + group.patterns.size() > max_patterns_) return;
  std::vector<PatternNumber> numbers{0};
  for (const Pattern& pattern : std::span(group.patterns).subspan(1)) {
    numbers.push_back(table_.add({pattern.keys, numbers[pattern.inner]}));
  }
  uses_.resize(table_.size());
  const auto count = [&](const CellList& set) {
    for (const PatternNumber number : set.patterns) ++uses_[numbers[number]];
    cells_ += set.cells.size();
  };
  std::ranges::for_each(group.sets, count);
  std::ranges::for_each(group.standard_sets, count);
  sets_ += group.sets.size();
}

std::uint64_t Sample::estimated_bytes(std::size_t classes) const {
  const double scale = static_cast<double>(classes) / static_cast<double>(sets_);
  // Patterns repeat, so their number grows about as the root of the number of sets.
  return static_cast<std::uint64_t>(kBytesPerSet * static_cast<double>(classes) +
                                    kBytesPerCell * static_cast<double>(cells_) * scale +
                                    kBytesPerPattern * static_cast<double>(table_.size()) *
                                        std::sqrt(scale));
}

PatternTable Sample::ranked_patterns() const {
  const auto patterns = table_.patterns();
  std::vector<PatternNumber> order(patterns.size());
  std::iota(order.begin(), order.end(), 0);
  // Among equally common patterns, like ones go side by side and so compress better.
  std::sort(order.begin() + 1, order.end(), [&](PatternNumber first, PatternNumber second) {
    if (uses_[first] != uses_[second]) return uses_[first] > uses_[second];
    return patterns[first] < patterns[second];
  });
  std::vector<PatternNumber> ranks(order.size());
  for (PatternNumber rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = rank;
  PatternTable ranked;
  for (const PatternNumber number : order) {
    ranked.add({patterns[number].keys, ranks[patterns[number].inner]});
  }
  return ranked;
}

}  // namespace solitaire
