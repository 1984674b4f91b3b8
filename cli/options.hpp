// The options of each subcommand, and the function that runs it.
//
// An empty `db` means the default database, and 0 `threads` means every core.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "generate/framing.hpp"
#include "solitaire/database.hpp"

namespace solitaire::cli {

enum class Exit { kDone = 0, kDisagreement = 1, kBadInput = 2, kDatabaseOrIo = 3 };

/// Runs the subcommand that the arguments name, or prints the help or the version. Throws
/// InvalidArgument for wrong usage.
Exit run_command_line(std::vector<std::string> arguments);

struct GameOptions {
  int rows = Game().rows();
  int columns = Game().columns();
  int pieces = Game().pieces();

  /// Throws InvalidArgument if there is no such game.
  [[nodiscard]] Game get() const { return {rows, columns, pieces}; }
};

struct BuildOptions {
  std::string db;
  GameOptions game;
  int radius = kStandardRadius;
  bool force = false;
  int threads = 0;
};
Exit run_build(const BuildOptions& options);

struct UpgradeOptions {
  std::string db;
  int threads = 0;
};
Exit run_upgrade(const UpgradeOptions& options);

/// The options that `query` and `solve` share.
struct AnswerOptions {
  std::vector<std::string> files{"-"};
  std::string columns;
  int moves = kStandardMoves;
  bool distance = false;
  bool path = false;
  bool best_moves = false;
  bool count_paths = false;
  bool boards = false;
  std::string svg;
  bool json = false;
  bool csv = false;
  int threads = 0;
};

struct QueryOptions : AnswerOptions {
  std::string db;
  std::uint64_t cache_mebibytes = OpenOptions().cache_bytes >> 20;
};
Exit run_query(const QueryOptions& options);

struct SolveOptions : AnswerOptions {
  GameOptions game;
};
Exit run_solve(const SolveOptions& options);

struct VerifyOptions {
  std::string db;
  std::vector<std::string> files;
  std::string columns;
  std::optional<std::uint64_t> pairs;
  std::uint64_t seed = 0;
  bool all = false;
  int threads = 0;
};
Exit run_verify(const VerifyOptions& options);

struct InfoOptions {
  std::string db;
  bool json = false;
};
Exit run_info(const InfoOptions& options);

struct ReachOptions {
  std::string db;
  std::vector<std::string> position;
  std::optional<int> moves;
  bool count = false;
};
Exit run_reach(const ReachOptions& options);

struct CensusOptions {
  GameOptions game;
  bool json = false;
  int threads = 0;
};
Exit run_census(const CensusOptions& options);

struct GenerateOptions {
  struct Range {
    int low;
    int high;
  };

  std::string db;
  std::optional<std::uint64_t> count;
  std::optional<Range> distance;
  bool uniform = false;
  std::uint64_t seed = 1;
  int moves = kStandardMoves;
  std::optional<Judge> judge;
  std::string answers;
  std::string suite;
  std::uint64_t files = 1;
  int threads = 0;
};
Exit run_generate(const GenerateOptions& options);

struct StressOptions {
  std::string db;
  std::vector<std::string> files;
  std::string columns;
  std::vector<std::string> command;
  std::optional<Judge> judge;
  int moves = kStandardMoves;
  bool distance = false;
  bool path = false;
  std::optional<std::uint64_t> pairs;
  std::uint64_t seed = 0;
  double timeout_seconds = 10;
  std::optional<std::uint64_t> memory_megabytes;
  std::string save;
};
Exit run_stress(const StressOptions& options);

struct CheckOptions {
  std::string input;
  std::string output;
  std::string columns;
  GameOptions game;
  int moves = kStandardMoves;
  bool distance = false;
  bool path = false;
};
Exit run_check(const CheckOptions& options);

}  // namespace solitaire::cli
