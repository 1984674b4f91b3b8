#include "solitaire/build.hpp"

#include "builder/builder.hpp"
#include "builder/staged_file.hpp"
#include "core/format/manifest.hpp"
#include "core/system/format_text.hpp"

namespace solitaire {

DatabaseInfo build(const std::filesystem::path& file, const BuildOptions& options) {
  if (options.radius < 1 || options.radius > kMaxRadius) {
    throw InvalidArgument(
        format_text("the radius runs from 1 to {}, not {}", kMaxRadius, options.radius));
  }
  StagedFile staged(file, options.replace);
  DatabaseInfo info = write_database(staged.path(), options);
  staged.publish();
  return info;
}

// A database is determined by its game and radius, so the old sets need not be read.
std::optional<DatabaseInfo> upgrade(const std::filesystem::path& file,
                                    const BuildOptions& options) {
  const DatabaseInfo old = Manifest::read(RecordReader(file)).info;
  if (old.format_version == kFormatVersion) return std::nullopt;
  return build(file, {.game = old.game,
                      .radius = old.radius,
                      .threads = options.threads,
                      .replace = true,
                      .on_progress = options.on_progress});
}

}  // namespace solitaire
