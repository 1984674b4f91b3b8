#include "core/format/key_set.hpp"

namespace solitaire {

constinit const std::array<std::uint64_t, 256> KeySet::kExpand = [] {
  std::array<std::uint64_t, 256> shuffles{};
  for (std::size_t present = 0; present < shuffles.size(); ++present) {
    for (std::size_t byte = 0; byte < 8; ++byte) {
      const bool stored = (present & bit_at(byte)) != 0;
      shuffles[present] |= (stored ? count_bits_below(present, byte) : 0x80) << byte * 8;
    }
  }
  return shuffles;
}();

Bytes encode_set(std::size_t bands, const CellList& set) {
  std::vector<std::uint64_t> roots(bands);
  std::vector<std::uint64_t> entries;
  Bytes bodies;
  entries.reserve(set.cells.size());
  bodies.reserve(set.cells.size() * 6);
  for (std::size_t begin = 0, end = 0; begin < set.cells.size(); begin = end) {
    const std::size_t word = set.cells[begin] / kCellsPerWord;
    std::uint64_t cells = 0;
    std::uint64_t present = 0;
    PatternNumber all = 0;
    for (; end < set.cells.size() && set.cells[end] / kCellsPerWord == word; ++end) {
      cells |= bit_at(set.cells[end] % kCellsPerWord);
      present |= bit_at(set.cells[end] / 8 % 8);
      all |= set.patterns[end];
    }
    roots[word / kWordsPerBand] |= bit_at(word % kWordsPerBand);
    entries.push_back(present | width_of(all) << KeySet::kWidthShift |
                      bodies.size() << KeySet::kOffsetShift);
    for (const auto byte : SetBits(present)) {
      bodies.push_back(static_cast<std::uint8_t>(cells >> byte * 8));
    }
    append_packed(bodies, width_of(all), std::span(set.patterns).subspan(begin, end - begin));
  }

  const auto head_with = [&](std::size_t entry_bytes) {
    return bands * sizeof(std::uint64_t) + entries.size() * entry_bytes;
  };
  const std::size_t entry_bytes = KeySet::entry_bytes(head_with(3) + bodies.size());
  const std::size_t head = head_with(entry_bytes);
  Bytes bytes(head + bodies.size() + sizeof(std::uint64_t));
  auto next = std::ranges::copy(bytes_of<std::uint64_t>(roots), bytes.begin()).out;
  for (const std::uint64_t entry : entries) {
    store(&*next, entry + (head << KeySet::kOffsetShift));
    next += static_cast<std::ptrdiff_t>(entry_bytes);
  }
  bytes.erase(std::ranges::copy(bodies, next).out, bytes.end());
  return bytes;
}

CellList KeySet::decode() const {
  CellList set;
  std::size_t rank = 0;
  for (std::size_t band = 0; band < bands(); ++band) {
    for (const auto place : SetBits(root(band))) {
      const Word found = word(entries()[rank++]);
      for (const auto cell : SetBits(found.cells)) {
        set.cells.push_back(
            static_cast<std::uint32_t>((band * kWordsPerBand + place) * kCellsPerWord + cell));
        set.patterns.push_back(static_cast<PatternNumber>(found.pattern(cell)));
      }
    }
  }
  return set;
}

}  // namespace solitaire
