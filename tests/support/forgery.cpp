#include "tests/support/forgery.hpp"

#include "core/format/key_bitmap.hpp"
#include "query/set_file.hpp"

namespace solitaire::test {

Bytes pack(TrieShape shape, const std::vector<Key>& keys) {
  KeyBitmap bitmap(shape);
  bitmap.insert([&](auto insert) {
    for (const Key key : keys) insert(key);
  });
  const ByteSpan packed = bitmap.pack();
  return {packed.begin(), packed.end()};
}

void forge_record(const std::filesystem::path& file, Table table, std::size_t number,
                  const std::function<void(Bytes&)>& change) {
  const RecordReader reader(file);
  Manifest manifest = Manifest::read(reader);
  std::filesystem::remove(file);
  RecordWriter writer(file);
  for (int index = 0; index <= static_cast<int>(Table::kManifest); ++index) {
    const auto each = static_cast<Table>(index);
    std::vector<ByteSpan> payloads;
    for (std::size_t record = 0; record < reader.count(each); ++record) {
      payloads.push_back(reader.read(each, record));
    }
    manifest.info.digest = writer.digest();
    const Bytes fresh_manifest = manifest.encode();
    if (each == Table::kManifest) payloads = {fresh_manifest};
    Bytes changed;
    if (each == table) {
      changed.assign(payloads.at(number).begin(), payloads.at(number).end());
      change(changed);
      payloads[number] = changed;
    }
    writer.write(each, payloads);
  }
}

void forge_set(const std::filesystem::path& file, Position position, int radius,
               const std::function<void(std::vector<Key>&)>& change) {
  const SetFile sets(file);
  const Key centre = sets.key_of(position);
  std::vector<Key> keys;
  KeySet(sets.decode({centre.class_number(), radius}).data()).for_each(sets.shape(), [&](Key key) {
    keys.push_back(KeySymmetry(centre.orientation())(key));
  });
  change(keys);
  for (Key& key : keys) key = KeySymmetry(inverse(centre.orientation()))(key);
  Compressor compressor(sets.records().read(Table::kDictionaries, static_cast<std::size_t>(radius)),
                        Favour::kSize);
  const ByteSpan frame = compressor.compress(pack(sets.shape(), keys));
  forge_record(file, sets_table(radius), index_of(centre.class_number()),
               [&](Bytes& payload) { payload.assign(frame.begin(), frame.end()); });
}

}  // namespace solitaire::test
