#include "builder/pattern_table.hpp"

#include <algorithm>

namespace solitaire {

void PatternTable::clear() {
  patterns_.clear();
  std::ranges::fill(slots_, kFree);
  add({});
}

PatternNumber PatternTable::add_new(const Pattern& pattern, std::size_t slot) {
  const auto number = static_cast<PatternNumber>(size());
  patterns_.push_back(pattern);
  slots_[slot] = number;
  // A sparse table seldom has to compare a second pattern.
  if (size() * 4 > slots_.size()) {
    slots_.assign(slots_.size() * 2, kFree);
    for (PatternNumber each = 0; each <= number; ++each) slots_[slot_of(patterns_[each])] = each;
  }
  return number;
}

}  // namespace solitaire
