#pragma once

#include <cstddef>

#include "builder/enumerator.hpp"
#include "builder/pattern_table.hpp"
#include "core/format/records.hpp"

namespace solitaire {

/// Writes the sets, and each of their patterns once. Throws IoError.
class SetWriter {
 public:
  /// The `common` patterns keep their numbers. Memory is bounded by `max_patterns`: a pattern that
  /// is first seen after so many is written again whenever it recurs.
  SetWriter(RecordWriter& records, std::size_t bands, PatternTable common,
            std::size_t max_patterns);

  /// The sets of the next class numbers.
  void write(SetGroup group);

  void finish();

 private:
  PatternNumber number_of(const Pattern& pattern);
  void write(const Pattern& pattern);

  RecordWriter& records_;
  std::size_t bands_;
  PatternTable table_;
  std::size_t max_patterns_;
  FrameCompressor compressor_;
  Frame frame_{};
  std::size_t written_ = 0;
};

}  // namespace solitaire
