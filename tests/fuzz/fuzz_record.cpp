// Any bytes, as a database, are refused or answer as a sound file would; and as two sets with a
// sound file's patterns, are refused or meet in a key that both hold.
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <string>

#include "query/intersect.hpp"
#include "solitaire/build.hpp"

namespace solitaire {
namespace {

std::filesystem::path name_of(const FileDescriptor& file) {
  return "/proc/self/fd/" + std::to_string(file.get());
}

void open_as_database(ByteSpan bytes) {
  const FileDescriptor file(::memfd_create("database", 0));
  if (write_all(file.get(), {reinterpret_cast<const char*>(bytes.data()), bytes.size()}) != 0)
    return;
  const Database database(name_of(file));
  if (database.game() != Game(4, 4, 3)) return;
  const auto path = database.path({{1, 1}, {1, 2}, {1, 3}}, {{1, 2}, {1, 3}, {4, 1}}, 4);
  if (!path || path->size() != 3) std::abort();
}

const RecordReader& sound_records() {
  static const auto records = [] {
    const auto file =
        std::filesystem::temp_directory_path() / ("solitaire-fuzz-" + std::to_string(::getpid()));
    build(file, {.game = {4, 4, 3}, .radius = 2, .threads = 1});
    auto reader = std::make_unique<RecordReader>(file);
    std::filesystem::remove(file);
    return reader;
  }();
  return *records;
}

void intersect_as_sets(ByteSpan bytes) {
  constexpr std::size_t kBands = 2;
  Bytes padded(bytes.size() + KeySet::slack(bytes.size(), kBands));
  std::ranges::copy(bytes, padded.begin());
  const std::size_t half = bytes.size() / 2;
  const std::array sets{OrientedSet{KeySet({padded.data(), half}, kBands)},
                        OrientedSet{KeySet({&padded[half], half}, kBands)}};
  PatternCache cache(sound_records(), 1000);
  PatternReader patterns(cache);
  Meeting meeting;
  Intersector(patterns).run({std::span(sets).first(1), std::span(sets).last(1), 2, 2}, 4,
                            Intersector::Goal::kAllShortestMeetings, {&meeting, 1});
  if (meeting.moves > 4) return;
  for (const OrientedSet& set : sets) {
    if (!patterns.read(set.keys.pattern_at(meeting.key)).has(meeting.key)) std::abort();
  }
}

}  // namespace
}  // namespace solitaire

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  for (const auto use : {solitaire::open_as_database, solitaire::intersect_as_sets}) {
    try {
      use({data, size});
    } catch (const solitaire::DamagedDatabase&) {
      // Refusing a damaged file is not an error.
    }
  }
  return 0;
}
