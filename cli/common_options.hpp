// Options that several subcommands share.
#pragma once

#include <cstdint>
#include <optional>

#include "cli/command_line.hpp"
#include "solitaire/game.hpp"

namespace solitaire::cli {

/// More pairs than any run could finish.
inline constexpr std::uint64_t kMaxPairs = 1'000'000'000'000;

/// More moves than any two positions of any game are apart.
inline constexpr int kMaxMoves = 1000;

/// `threads` stays 0, for every core, unless the option is given.
void add_threads(Options& options, int& threads);

/// --moves, for a command that needs a database. `moves` keeps its value unless that is given.
void add_moves(Options& options, int& moves);

/// --seed. Without it the seed is fresh, so that each run tries other pairs.
class SeedOption {
 public:
  explicit SeedOption(Options& options);

  /// The same on every call.
  std::uint64_t get();

 private:
  std::optional<std::uint64_t> seed_;
};

/// --board and --pieces.
class GameOption {
 public:
  explicit GameOption(Options& options);

  /// Throws InvalidArgument.
  [[nodiscard]] Game get() const { return {rows_, columns_, pieces_}; }

 private:
  int rows_ = Game().rows();
  int columns_ = Game().columns();
  int pieces_ = Game().pieces();
};

}  // namespace solitaire::cli
