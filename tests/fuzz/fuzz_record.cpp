// Any bytes, as a packed set or as its zstd frame, are refused or decode to a set that can be
// walked and that meets itself.
#include <algorithm>
#include <cstdlib>

#include "core/format/compression.hpp"
#include "core/format/key_set.hpp"
#include "query/intersect.hpp"

namespace solitaire {
namespace {

void decode(TrieShape shape, ByteSpan packed) {
  Bytes buffer;
  const ByteSpan decoded = KeySet::unpack(shape, packed, buffer);
  if (decoded.empty()) return;
  const Bytes exact(decoded.begin(), decoded.end());
  const KeySet set(exact.data());
  const SetPair pair{{set}, {set}};
  Key common;
  intersect(shape, {&pair, 1}, {&common, 1});
  bool any = false;
  bool found = false;
  set.for_each(shape, [&](Key key) {
    any = true;
    found = found || key == common;
  });
  if (any ? !found : common != Key::none()) std::abort();
}

}  // namespace
}  // namespace solitaire

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace solitaire;
  static const Decompressor decompressor(
      make_dictionary(std::vector<Bytes>(1, Bytes(64, 1)), Favour::kSize));
  for (const TrieShape shape : {TrieShape(kRootSpan), TrieShape(2 * kRootSpan)}) {
    Bytes padded(size + KeySet::kSlack);
    std::copy_n(data, size, padded.begin());
    decode(shape, ByteSpan(padded).first(size));
    Bytes buffer;
    const auto packed =
        decompressor.decompress({data, size}, shape.max_packed_bytes(), KeySet::kSlack, buffer);
    if (packed) decode(shape, *packed);
  }
  return 0;
}
