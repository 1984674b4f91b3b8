// `build`, and `upgrade`, which builds the same database again in the current format.
#include "solitaire/build.hpp"

#include <utility>

#include "builder/staged_file.hpp"
#include "cli/common/database_file.hpp"
#include "cli/common/signals.hpp"
#include "cli/output/terminal.hpp"
#include "cli/output/text.hpp"
#include "core/format/manifest.hpp"
#include "core/system/files.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::cli {
namespace {

namespace fs = std::filesystem;

// A build announces its size if it is larger than this. The standard database is smaller.
constexpr std::uint64_t kLongBuildBytes = 200'000'000;

bool is_standard_default(const fs::path& file) {
  try {
    std::error_code error;
    const fs::path standard = follow_links(default_file(Game(), kStandardRadius), error);
    return !error && follow_links(file, error) == standard;
  } catch (const std::runtime_error&) {
    return false;  // Without a home there is no default file.
  }
}

bool is_standard_database(const fs::path& file) {
  try {
    const DatabaseInfo info = Manifest::read(RecordReader(file)).info;
    return info.game == Game() && info.radius == kStandardRadius;
  } catch (const Error&) {
    return false;
  }
}

// A query without --db expects the standard database, so no other database may take its place.
fs::path choose_file(const std::string& db, const Game& game, int radius) {
  fs::path file = database_file(db, game, radius);
  if (game == Game() && radius == kStandardRadius) return file;
  if (is_standard_default(file) || (db.empty() && is_standard_database(file))) {
    throw InvalidArgument(format_text(
        "{} is the standard game's default file; give {} at radius {} a file of its own with --db",
        file.string(), game.name(), radius));
  }
  return file;
}

// Calls `write`, which is build() or upgrade(). Shows its progress and result, and lets Ctrl-C
// cancel it.
template <typename Write>
Exit run_with_progress(Write write, const fs::path& file, solitaire::BuildOptions options) {
  std::optional<Progress> progress(std::in_place, "building");
  bool has_estimate = false;
  options.on_progress = [&](const BuildProgress& report) {
    throw_if_interrupted();
    // The estimate gets better as the sample grows, so the note waits for a moment.
    const bool is_time = report.done > 0.02 || progress->elapsed_seconds() > 5;
    if (is_time && !std::exchange(has_estimate, true) && report.estimated_bytes > kLongBuildBytes) {
      print_note(format_text("the database will take about {}", byte_size(report.estimated_bytes)));
    }
    progress->update(report.done);
  };
  defer_interrupts();
  const std::optional<DatabaseInfo> info = write(file, options);
  const double seconds = progress->elapsed_seconds();
  progress.reset();
  if (!info) {
    print_note(file.string() + " has the current format already");
    return Exit::kDone;
  }
  print_note(format_text(
      "built {}: {}, radius {}, {} {}, {}, {}, {}", file.string(), info->game.name(), info->radius,
      grouped(info->classes), info->classes == 1 ? "class" : "classes",
      counted(info->keys.back(), "key"), byte_size(info->file_bytes), duration(seconds)));
  return Exit::kDone;
}

}  // namespace

Exit run_build(const BuildOptions& options) {
  const Game game = options.game.get();
  const fs::path file = choose_file(options.db, game, options.radius);
  try {
    return run_with_progress(build, file,
                             {.game = game,
                              .radius = options.radius,
                              .threads = options.threads,
                              .replace = options.force});
  } catch (const DatabaseExists&) {
    throw InvalidArgument(file.string() + " exists; --force replaces it");
  }
}

Exit run_upgrade(const UpgradeOptions& options) {
  return with_advice(options.db, [&](const fs::path& file) {
    return run_with_progress(upgrade, file, {.threads = options.threads});
  });
}

}  // namespace solitaire::cli
