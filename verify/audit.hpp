// Compares a database with live searches.
#pragma once

#include <filesystem>
#include <functional>
#include <span>

#include "solitaire/database.hpp"
#include "solitaire/solver.hpp"

namespace solitaire {

/// The database and a live search differ on whether the pair is within `moves`.
struct Disagreement : Error {
  Disagreement(Pair which, int limit, bool stored_answer)
      : Error("the database disagrees with a live search"),
        pair(which),
        moves(limit),
        stored(stored_answer) {}

  Pair pair;
  int moves;
  bool stored;
};

/// Throws Disagreement for the first pair whose stored distance is not the live one.
void audit_pairs(const Database& database, const Solver& solver, std::span<const Pair> pairs);

/// Checks every record's checksum, every position's key, and every class's set at every radius.
/// `on_progress` gets the share done. Throws Disagreement, and as Database does.
void audit_file(const std::filesystem::path& file, int threads,
                const std::function<void(double)>& on_progress);

}  // namespace solitaire
