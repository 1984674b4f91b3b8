// Finding and opening the database. `db` is the value of --db, or empty.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "cli/options.hpp"
#include "solitaire/database.hpp"

namespace solitaire::cli {

/// Where a game's database goes if nobody says otherwise. Throws InvalidArgument without a home.
std::filesystem::path default_file(const Game& game, int radius);

/// Returns the file that --db names, or else SOLITAIRE_DB, or else the game's default file.
std::filesystem::path database_file(const std::string& db, const Game& game = {},
                                    int radius = kStandardRadius);

/// Calls `work` with the database's file. If `work` finds that missing or unusable, the message
/// gains the command that mends it.
Exit with_advice(const std::string& db,
                 const std::function<Exit(const std::filesystem::path&)>& work);

/// Opens the database and calls `work`, with the same advice.
Exit with_database(const std::string& db, const std::function<Exit(const Database&)>& work,
                   const OpenOptions& options = {});

/// Throws InvalidArgument, with advice, if the database cannot answer for as many as `moves` moves.
void require_moves(const Database& database, int moves);

}  // namespace solitaire::cli
