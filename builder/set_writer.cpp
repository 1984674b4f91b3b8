#include "builder/set_writer.hpp"

#include <utility>

namespace solitaire {
namespace {

void require_fits(bool fits) {
  if (!fits) throw InvalidArgument("the sets are too large for the format; take a smaller radius");
}

}  // namespace

SetWriter::SetWriter(RecordWriter& records, std::size_t bands, PatternTable common,
                     std::size_t max_patterns)
    : records_(records), bands_(bands), table_(std::move(common)), max_patterns_(max_patterns) {
  for (const Pattern& pattern : table_.patterns()) write(pattern);
}

void SetWriter::write(SetGroup group) {
  group.renumber([&](const Pattern& pattern) { return number_of(pattern); });
  const auto write_set = [&](Table table, const CellList& set) {
    const Bytes encoded = set.cells.empty() ? Bytes() : encode_set(bands_, set);
    require_fits(encoded.size() <= KeySet::kMaxBytes);
    records_.add(table, encoded);
  };
  for (const CellList& set : group.sets) write_set(Table::kSets, set);
  for (const CellList& set : group.standard_sets) write_set(Table::kStandardSets, set);
}

PatternNumber SetWriter::number_of(const Pattern& pattern) {
  if (const auto known = table_.find(pattern)) return *known;
  require_fits(written_ < kMaxPatterns);
  if (table_.size() < max_patterns_) table_.add(pattern);
  write(pattern);
  return static_cast<PatternNumber>(written_ - 1);
}

void SetWriter::write(const Pattern& pattern) {
  frame_.keys[written_ % kPatternsPerFrame] = pattern.keys;
  frame_.inner[written_ % kPatternsPerFrame] = pattern.inner;
  if (++written_ % kPatternsPerFrame == 0) {
    records_.add(Table::kPatterns, compressor_.compress(frame_));
  }
}

void SetWriter::finish() {
  while (written_ % kPatternsPerFrame != 0) write(Pattern());
}

}  // namespace solitaire
