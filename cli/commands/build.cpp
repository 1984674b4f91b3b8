#include "solitaire/build.hpp"

#include "cli/build_runner.hpp"
#include "cli/commands/commands.hpp"
#include "cli/common/database_file.hpp"
#include "cli/common_options.hpp"
#include "core/format/manifest.hpp"
#include "core/system/files.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::cli {
namespace {

namespace fs = std::filesystem;

class BuildCommand : public Command {
 public:
  explicit BuildCommand(Options options) : database_(options), game_(options) {
    options.number("--radius", "R", options_.radius, 1, kMaxRadius,
                   "Store the positions within R moves, to answer for twice that (default: 4)");
    options.flag("--force", options_.replace, "Replace an existing database");
    add_threads(options, options_.threads);
  }

  Exit run() override {
    options_.game = game_.get();
    run_build(choose_file(), options_, build);
    return Exit::kDone;
  }

 private:
  // Queries that name no database expect the standard question, so no other may take its place.
  [[nodiscard]] fs::path choose_file() const {
    fs::path file = database_.file(options_.game, options_.radius);
    if (options_.game == Game() && options_.radius == kStandardRadius) return file;
    if (is_standard_default(file) || (!database_.is_given() && is_standard_database(file))) {
      throw InvalidArgument(
          format_text("{} is the standard game's default file; give {} at radius {} a file of its "
                      "own with --db",
                      file.string(), options_.game.name(), options_.radius));
    }
    return file;
  }

  static bool is_standard_default(const fs::path& file) {
    try {
      std::error_code error;
      const fs::path standard = follow_links(default_file(Game(), kStandardRadius), error);
      return !error && follow_links(file, error) == standard;
    } catch (const std::runtime_error&) {
      return false;  // Without a home there is no default file.
    }
  }

  static bool is_standard_database(const fs::path& file) {
    try {
      const DatabaseInfo info = Manifest::read(RecordReader(file)).info;
      return info.game == Game() && info.radius == kStandardRadius;
    } catch (const Error&) {
      return false;
    }
  }

  DatabaseOption database_;
  GameOption game_;
  BuildOptions options_;
};

}  // namespace

void add_build(CommandLine& program) {
  program.add<BuildCommand>("build", "Build the database, once",
                            "solitaire-db build --board 6x6 --pieces 5 --db six.lmdb");
}

}  // namespace solitaire::cli
