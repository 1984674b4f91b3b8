#include "core/format/manifest.hpp"

#include <algorithm>
#include <array>
#include <type_traits>

#include "core/system/format_text.hpp"

namespace solitaire {
namespace {

// The manifest starts with these fields in every format version.
struct Signature {
  std::array<char, 12> magic{'s', 'o', 'l', 'i', 't', 'a', 'i', 'r', 'e', '-', 'd', 'b'};
  std::int32_t format_version = kFormatVersion;
};

struct Fields {
  Signature signature;
  std::int32_t rows = 0;
  std::int32_t columns = 0;
  std::int32_t pieces = 0;
  std::int32_t radius = 0;
  std::uint32_t classes = 0;
  std::uint32_t class_numbers = 0;
  std::uint64_t digest = 0;
  std::array<std::uint64_t, kMaxRadius + 1> keys{};
};

static_assert(std::has_unique_object_representations_v<Fields>, "padding would reach the file");

}  // namespace

Bytes Manifest::encode() const {
  Fields fields{.signature = {.format_version = info.format_version},
                .rows = info.game.rows(),
                .columns = info.game.columns(),
                .pieces = info.game.pieces(),
                .radius = info.radius,
                .classes = info.classes,
                .class_numbers = class_numbers,
                .digest = info.digest};
  std::ranges::copy(info.keys, fields.keys.begin());
  Bytes bytes;
  append(bytes, fields);
  return bytes;
}

Manifest Manifest::read(const RecordReader& records) {
  using Cause = DamagedDatabase::Cause;
  const LmdbReader& file = records.file();
  const bool present = records.count(Table::kManifest) > 0;
  const ByteSpan bytes = present ? records.read(Table::kManifest, 0) : ByteSpan();
  if (bytes.size() < sizeof(Signature) ||
      load<Signature>(bytes.data()).magic != Signature{}.magic) {
    if (starts_like_ours(file.map())) records.fail(Table::kManifest, 0, "is missing");
    file.fail("is an LMDB file of another program", Cause::kNotADatabase);
  }
  const int version = load<Signature>(bytes.data()).format_version;
  if (version > kFormatVersion) {
    file.fail(format_text("has format version {}, which needs a newer release", version),
              Cause::kNewerFormat);
  }
  if (bytes.size() != sizeof(Fields)) records.fail(Table::kManifest, 0, "has the wrong length");
  const auto fields = load<Fields>(bytes.data());

  Game game;
  try {
    game = Game(fields.rows, fields.columns, fields.pieces);
  } catch (const InvalidArgument&) {
    records.fail(Table::kManifest, 0, "names an impossible game");
  }
  if (fields.radius < 1 || fields.radius > kMaxRadius || fields.classes == 0 ||
      fields.class_numbers < fields.classes || fields.class_numbers > kMaxBands * kKeysPerSector) {
    records.fail(Table::kManifest, 0, "has impossible counts");
  }
  return {.info = {.format_version = version,
                   .game = game,
                   .radius = fields.radius,
                   .classes = fields.classes,
                   .keys = {fields.keys.begin(), fields.keys.begin() + fields.radius + 1},
                   .file_bytes = file.map().bytes().size(),
                   .digest = fields.digest},
          .class_numbers = fields.class_numbers};
}

bool is_our_database(const std::filesystem::path& file) {
  try {
    Manifest::read(RecordReader(file));
    return true;
  } catch (const DamagedDatabase&) {
    return starts_like_ours(map_file(file));
  }
}

}  // namespace solitaire
