#pragma once

#include <cstddef>

#include "builder/enumerator.hpp"
#include "builder/pattern_table.hpp"
#include "core/format/records.hpp"

namespace solitaire {

/// Writes the sets, and each of their patterns once. Throws IoError.
class SetWriter {
 public:
  /// The `common` patterns keep their numbers. The writer remembers up to `max_patterns` patterns.
  /// After that, it writes a new pattern again for each group that has it.
  SetWriter(RecordWriter& records, std::size_t bands, PatternTable common,
            std::size_t max_patterns);

  /// Writes the sets of the next class numbers.
  void write(SetGroup group);

  /// Writes the last frame of patterns.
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
