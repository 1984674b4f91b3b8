#include "cli/database_option.hpp"

#include "cli/output/terminal.hpp"
#include "cli/output/text.hpp"
#include "cli/signals.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::cli {
namespace {

namespace fs = std::filesystem;

std::string build_command(const Game& game, int radius) {
  return format_text("solitaire-db build{}{}", game_options(game),
                     radius == kStandardRadius ? "" : format_text(" --radius {}", radius));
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

std::string game_options(const Game& game) {
  if (game == Game()) return "";
  return format_text(" --board {}x{} --pieces {}", game.rows(), game.columns(), game.pieces());
}

std::string radius_advice(const DatabaseInfo& info, int radius) {
  if (radius > kMaxRadius) {
    return format_text("no --radius is large enough (the largest is {})", kMaxRadius);
  }
  return format_text("a larger radius is needed (solitaire-db build{} --radius {} --db FILE)",
                     game_options(info.game), radius);
}

void require_moves(const Database& database, int moves) {
  if (moves <= database.max_moves()) return;
  throw InvalidArgument(
      format_text("this database answers for up to --moves {}; for {}, {}, or else a live search "
                  "(solitaire-db solve{} --moves {})",
                  database.max_moves(), moves, radius_advice(database.info(), (moves + 1) / 2),
                  game_options(database.game()), moves));
}

DatabaseOption::DatabaseOption(Options& options) {
  options.file("--db", given_,
               "The database (default: $SOLITAIRE_DB, else in ~/.local/share/solitaire-db)");
}

void DatabaseOption::add_cache(Options& options) {
  options.text("--cache", "MIB",
               format_text("The most memory for decoded sets (default: {})",
                           open_options_.cache_bytes >> 20),
               [this](const std::string& given) {
                 open_options_.cache_bytes = parse_number(given, 0, 200'000) << 20;
               });
}

fs::path DatabaseOption::file(const Game& game, int radius) const {
  if (is_given()) return given_;
  const std::string_view named = environment("SOLITAIRE_DB");
  return named.empty() ? default_file(game, radius) : named;
}

Exit DatabaseOption::use(const std::function<Exit(const Database&)>& work) const {
  const fs::path path = file();
  const std::string where = is_given() || !environment("SOLITAIRE_DB").empty()
                                ? " --db " + shell_word(path.string())
                                : "";
  std::string suffix;
  const auto set_advice = [&](std::string_view advice, const std::string& command) {
    suffix = format_text("; {} with: {} --force{}", advice, command, where);
    exit_on_crash(message_line(path.string() + " is damaged: reading it crashed" + suffix),
                  static_cast<int>(Exit::kDatabaseOrIo));
  };
  const std::string standard_command = build_command(Game(), kStandardRadius);
  try {
    // Until the file has opened, it may be anything that the user named by mistake.
    set_advice(where.empty()
                   ? "rebuild it"
                   : "if the name is right, overwrite it (adding the options of any other game)",
               standard_command);
    const Database database(path, open_options_);
    set_advice("rebuild it", build_command(database.game(), database.info().radius));
    return work(database);
  } catch (const MissingDatabase& error) {
    throw MissingDatabase(
        format_text("{}; build it with: {}{}", error.what(), standard_command, where));
  } catch (const DamagedDatabase& error) {
    throw DamagedDatabase(error.what() + suffix);
  }
}

}  // namespace solitaire::cli
