#include "query/set_file.hpp"

namespace solitaire {

SetFile::SetFile(const std::filesystem::path& file)
    : records_(file),
      manifest_(Manifest::read(records_)),
      orientations_(orientations(info().game).size()),
      ranking_(info().game),
      keys_(records_, Table::kKeys, info().game.position_count()),
      representatives_(records_, Table::kRepresentatives, class_numbers()) {}

Position SetFile::representative(ClassNumber number) const {
  const Position position = representatives_[index_of(number)];
  if (position != Position() && !info().game.has(position)) {
    records_.fail(Table::kRepresentatives, index_of(number) / kElementsPerRecord,
                  "holds a position of another game");
  }
  return position;
}

Position SetFile::position_of(Key key) const {
  require_in_range(key);
  const Position position = representative(key.class_number());
  if (position == Position()) records_.fail("is damaged: a set holds a key of no position");
  return apply_symmetry(info().game, key.orientation(), position);
}

const Decompressor& SetFile::decompressor(std::size_t radius) const {
  if (const Decompressor* ready = ready_[radius]) return *ready;
  const std::lock_guard lock(mutex_);
  if (ready_[radius] == nullptr) {
    ready_[radius] = &decompressors_[radius].emplace(records_.read(Table::kDictionaries, radius));
  }
  return *ready_[radius];
}

ByteSpan SetFile::decode(SetName name) const {
  thread_local Bytes packed_space;
  thread_local Bytes decoded_space;
  const Table table = name.table();
  const std::size_t number = index_of(name.number);
  const auto packed = decompressor(static_cast<std::size_t>(name.radius))
                          .decompress(records_.read(table, number), shape().max_packed_bytes(),
                                      KeySet::kSlack, packed_space);
  const ByteSpan decoded = packed ? KeySet::unpack(shape(), *packed, decoded_space) : ByteSpan();
  if (decoded.empty()) records_.fail(table, number, "is not a key set");
  return decoded;
}

}  // namespace solitaire
