#include "builder/sample.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace solitaire {
namespace {

constexpr std::size_t kClassesPerSample = 8;

// These averages were measured on games from 2 pieces on 8x8 to 12 pieces on 5x5.
constexpr double kBytesPerWord = 4.5;
constexpr double kExtraBytesPerPattern = 3;
constexpr double kBitsSavedByRanking = 2.5;
constexpr double kSlowdownOfGrowth = 0.035;
constexpr double kBytesOfLmdbPages = 45'000;

// Compresses some of the patterns. In the file they take a little more, because the numbers of
// their inner patterns are larger.
double bytes_per_pattern(std::span<const Pattern> patterns) {
  constexpr std::size_t kFrames = 32;
  FrameCompressor compressor;
  std::size_t bytes = 0;
  for (std::size_t step = 0; step < kFrames; ++step) {
    Frame frame{};
    for (std::size_t place = 0; place < kPatternsPerFrame; ++place) {
      const Pattern& pattern =
          patterns[(patterns.size() * step / kFrames + place) % patterns.size()];
      frame.keys[place] = pattern.keys;
      frame.inner[place] = pattern.inner;
    }
    bytes += compressor.compress(frame).size();
  }
  return static_cast<double>(bytes) / (kFrames * kPatternsPerFrame) + kExtraBytesPerPattern;
}

}  // namespace

std::vector<ClassNumber> Sample::choose(const Classes& classes) {
  std::vector<ClassNumber> used;
  for (std::uint32_t number = 0; number < classes.representatives.size(); ++number) {
    if (classes.representatives[number] != Position()) used.push_back(ClassNumber{number});
  }
  // The fractional parts of the multiples of the golden ratio are spread evenly from 0 to 1.
  std::vector<ClassNumber> chosen(divide_up(used.size(), kClassesPerSample));
  std::uint32_t fraction = 0;
  for (ClassNumber& number : chosen) number = used[(fraction += 0x9E3779B9) * used.size() >> 32];
  return chosen;
}

void Sample::add(SetGroup group) {
  if (cells_ > 0 && table_.size() + group.patterns.size() > max_patterns_) return;
  group.renumber([&](const Pattern& pattern) { return table_.add(pattern); });
  uses_.resize(table_.size());
  const auto count = [&](const CellList& set) {
    for (const PatternNumber number : set.patterns) ++uses_[number];
    cells_ += set.cells.size();
    std::size_t word = SIZE_MAX;
    for (const std::size_t cell : set.cells) {
      words_ += std::exchange(word, cell / kCellsPerWord) != cell / kCellsPerWord;
    }
  };
  std::ranges::for_each(group.sets, count);
  std::ranges::for_each(group.standard_sets, count);
  for (const CellList& set : group.sets) {
    growth_.push_back(std::max<double>(growth_.back(), std::ranges::max(set.patterns) + 1));
  }
}

// Patterns repeat, so their number grows as a power of the number of sets. The exponent depends on
// the game, so it is measured on the second half of the sample. It falls slowly as sets are added.
double Sample::estimated_patterns(double scale) const {
  const double measured = std::log2(growth_.back() / growth_[(growth_.size() - 1) / 2]);
  const double exponent = std::min(measured, 1.0) / std::pow(scale, kSlowdownOfGrowth);
  const double distinct = growth_.back() * std::pow(scale, exponent);
  const auto most = static_cast<double>(max_patterns_);
  if (distinct <= most || exponent == 0) return distinct;
  // Once the writer's memory is full, it keeps writing patterns at the rate that it had then.
  return most * (1 + exponent * (std::pow(distinct / most, 1 / exponent) - 1));
}

std::uint64_t Sample::estimated_bytes(const Manifest& manifest) const {
  const DatabaseInfo& info = manifest.info;
  const std::size_t array_bits = info.game.position_count() * manifest.key_width() +
                                 manifest.class_numbers * manifest.rank_width();
  // Every class number has an offset, and every set has a checksum and a root for each band.
  const std::size_t head_bytes = std::size_t{4} * manifest.class_numbers +
                                 (1 + manifest.bands()) * sizeof(std::uint64_t) * info.classes;
  const double scale = info.classes / static_cast<double>(growth_.size() - 1);
  const double patterns = estimated_patterns(scale);
  const double bytes_per_cell = (std::log2(patterns) - kBitsSavedByRanking) / 8;
  const double bytes = kBytesOfLmdbPages + bytes_per_pattern(table_.patterns()) * patterns +
                       scale * (kBytesPerWord * static_cast<double>(words_) +
                                bytes_per_cell * static_cast<double>(cells_));
  return array_bits / 8 + head_bytes * (info.radius > kStandardRadius ? 2 : 1) +
         static_cast<std::uint64_t>(bytes);
}

PatternTable Sample::ranked_patterns() const {
  const auto patterns = table_.patterns();
  std::vector<PatternNumber> order(patterns.size());
  std::ranges::iota(order, 0);
  // Among equally common patterns, similar ones go side by side, where they compress better.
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
