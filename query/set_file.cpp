#include "query/set_file.hpp"

#include "core/system/format_text.hpp"

namespace solitaire {
namespace {

Manifest read_current_manifest(const RecordReader& records) {
  Manifest manifest = Manifest::read(records);
  if (const int version = manifest.info.format_version; version != kFormatVersion) {
    records.file().fail(format_text("has format version {}, and needs an upgrade", version),
                        DamagedDatabase::Cause::kOlderFormat);
  }
  return manifest;
}

}  // namespace

SetFile::SetFile(const std::filesystem::path& file)
    : records_(file),
      manifest_(read_current_manifest(records_)),
      orientations_(orientations(info().game).size()),
      ranking_(info().game),
      keys_(records_, Table::kKeys, manifest_.key_width(), info().game.position_count()),
      representatives_(records_, Table::kRepresentatives, manifest_.rank_width(),
                       manifest_.class_numbers),
      sets_(records_, manifest_, Table::kSets, info().radius) {
  if (info().radius > kStandardRadius)
    standard_sets_.emplace(records_, manifest_, Table::kStandardSets, kStandardRadius);
}

void SetFile::find_keys(std::span<const Position> positions, std::span<Key> keys) const {
  run_kernel([&] {
    const Game game = info().game;
    // The first loop prefetches the keys of a few positions, and the second reads them.
    std::array<Rank, 128> ranks;
    for (std::size_t first = 0; first < positions.size(); first += ranks.size()) {
      const std::size_t count = std::min(ranks.size(), positions.size() - first);
      for (std::size_t index = 0; index < count; ++index) {
        const Position position = positions[first + index];
        if (!game.has(position)) game.require(position);
        ranks[index] = ranking_.rank(position);
        keys_.prefetch(ranks[index]);
      }
      for (std::size_t index = 0; index < count; ++index) {
        keys[first + index] = in_range(Key::from_code(keys_[ranks[index]]));
      }
    }
  });
}

Position SetFile::representative(ClassNumber number) const {
  const Rank stored = representatives_[index_of(number)];
  if (stored > info().game.position_count()) {
    records_.fail(Table::kRepresentatives, index_of(number) / kElementsPerRecord,
                  "holds a position of another game");
  }
  return stored == 0 ? Position() : ranking_.position(stored - 1);
}

Position SetFile::position_of(Key key) const {
  const Position position = representative(in_range(key).class_number());
  if (position == Position()) records_.file().fail("is damaged: a set holds a key of no position");
  return apply_symmetry(info().game, key.orientation(), position);
}

}  // namespace solitaire
