#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "cli/command_line.hpp"
#include "solitaire/database.hpp"

namespace solitaire::cli {

/// Where a game's database goes if nobody says otherwise. Throws InvalidArgument without a home.
std::filesystem::path default_file(const Game& game, int radius);

/// The options, each after a space, that choose a game: none for the standard one.
std::string game_options(const Game& game);

/// --db, and everything that can go wrong with the file that it names.
class DatabaseOption {
 public:
  explicit DatabaseOption(Options& options);

  /// Adds --cache.
  void add_cache(Options& options);

  [[nodiscard]] bool is_given() const { return !given_.empty(); }

  /// --db, else SOLITAIRE_DB, else the game's default file.
  [[nodiscard]] std::filesystem::path file(const Game& game = {},
                                           int radius = kStandardRadius) const;

  /// Opens the database for `work`, as with_advice() does.
  Exit use(const std::function<Exit(const Database&)>& work) const;

  /// Calls `work` with file(). If that is missing or cannot be used, the message says what to do.
  Exit with_advice(const std::function<Exit(const std::filesystem::path&)>& work) const;

 private:
  std::string given_;
  OpenOptions open_options_;
};

/// Throws InvalidArgument, naming the ways forward, unless the database sees `moves` far.
void require_moves(const Database& database, int moves);

}  // namespace solitaire::cli
