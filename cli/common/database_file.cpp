#include "cli/common/database_file.hpp"

#include "cli/common/signals.hpp"
#include "cli/output/terminal.hpp"
#include "cli/output/text.hpp"
#include "core/format/manifest.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::cli {
namespace {

namespace fs = std::filesystem;

// Returns the options that choose a game, with a space before each. The standard game needs none.
std::string game_options(const Game& game) {
  if (game == Game()) return "";
  return format_text(" --board {}x{} --pieces {}", game.rows(), game.columns(), game.pieces());
}

std::string build_command(const Game& game, int radius) {
  return format_text("solitaire-db build{}{}", game_options(game),
                     radius == kStandardRadius ? "" : format_text(" --radius {}", radius));
}

std::string rebuild_advice(const fs::path& file, const std::string& where) {
  try {
    const DatabaseInfo info = Manifest::read(RecordReader(file)).info;
    return format_text("; rebuild it with: {} --force{}", build_command(info.game, info.radius),
                       where);
  } catch (const DamagedDatabase&) {
    if (!is_our_database(file))
      return "; if it is a solitaire-db database, build one under a new name";
    return "; rebuild it, adding the options of any other game, with: solitaire-db build --force" +
           where;
  }
}

// Returns the end of an error message. It advises overwriting only for a database of ours.
std::string advice(const fs::path& file, DamagedDatabase::Cause cause, const std::string& where) {
  switch (cause) {
    case DamagedDatabase::Cause::kDamage:
      return rebuild_advice(file, where);
    case DamagedDatabase::Cause::kChangedWhileOpen:
      return "; run the command again, and replace a database in use only by renaming another over "
             "it";
    case DamagedDatabase::Cause::kOlderFormat:
      return "; run: solitaire-db upgrade" + where;
    case DamagedDatabase::Cause::kNotADatabase:
      return "; --db names a file that solitaire-db build wrote";
    case DamagedDatabase::Cause::kNewerFormat:
      break;
  }
  return "";
}

}  // namespace

fs::path default_file(const Game& game, int radius) {
  fs::path folder = environment("XDG_DATA_HOME");
  if (!folder.is_absolute()) {
    if (environment("HOME").empty()) {
      throw InvalidArgument("HOME is not set, so there is no default database; give --db FILE");
    }
    folder = fs::path(environment("HOME")) / ".local/share";
  }
  return folder / "solitaire-db" /
         format_text("{}x{}-p{}-r{}.lmdb", game.rows(), game.columns(), game.pieces(), radius);
}

void require_moves(const Database& database, int moves) {
  if (moves <= database.max_moves()) return;
  const std::string game = game_options(database.game());
  const int radius = (moves + 1) / 2;
  const std::string larger =
      radius > kMaxRadius
          ? "no --radius is large enough, so"
          : format_text("build a larger one (solitaire-db build{} --radius {} --db FILE) or", game,
                        radius);
  throw InvalidArgument(
      format_text("this database answers for up to --moves {}; for {}, {} search live "
                  "(solitaire-db solve{} --moves {})",
                  database.max_moves(), moves, larger, game, moves));
}

fs::path database_file(const std::string& db, const Game& game, int radius) {
  if (!db.empty()) return db;
  const std::string_view named = environment("SOLITAIRE_DB");
  return named.empty() ? default_file(game, radius) : named;
}

Exit with_database(const std::string& db, const std::function<Exit(const Database&)>& work,
                   const OpenOptions& options) {
  return with_advice(db, [&](const fs::path& path) { return work(Database(path, options)); });
}

Exit with_advice(const std::string& db, const std::function<Exit(const fs::path&)>& work) {
  const fs::path path = database_file(db);
  // A name that starts with a hyphen would be taken for an option.
  const fs::path name = path.string().starts_with('-') ? "." / path : path;
  const bool is_default = db.empty() && environment("SOLITAIRE_DB").empty();
  const std::string where = is_default ? "" : " --db " + shell_word(name.string());
  exit_on_unreadable_map(
      message_line(path.string() + " was cut short, or its disk failed, while it was open"),
      static_cast<int>(Exit::kDatabaseOrIo));
  try {
    return work(path);
  } catch (const MissingDatabase& error) {
    throw MissingDatabase(
        format_text("{}; build it with: solitaire-db build{}", error.what(), where));
  } catch (const DamagedDatabase& error) {
    throw DamagedDatabase(error.what() + advice(path, error.cause(), where), error.cause());
  }
}

}  // namespace solitaire::cli
