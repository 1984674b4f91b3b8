#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "solitaire/answers.hpp"
#include "solitaire/errors.hpp"
#include "solitaire/game.hpp"
#include "solitaire/position.hpp"

namespace solitaire {

/// What a database file holds.
struct DatabaseInfo {
  int format_version = 0;
  Game game;
  int radius = 0;
  /// Positions that differ only by a symmetry of the board make one class.
  std::uint32_t classes = 0;
  /// Element k: the positions within k moves, summed over one position per class.
  std::vector<std::uint64_t> keys;
  std::uint64_t file_bytes = 0;
  std::uint64_t digest = 0;
};

struct OpenOptions {
  /// The bound on memory for decoded patterns. Past it queries slow down and stay right.
  std::size_t cache_bytes = std::size_t{320} << 20;
};

/// Answers from the stored sets alone. Safe to call from many threads at once.
///
/// `max_moves` runs from 0 to max_moves(), and is kStandardMoves unless it is given. Every query
/// throws InvalidArgument for a limit outside that range or a position of another game, and
/// DamagedDatabase if a record that it needs fails its checks or the file has changed.
class Database {
 public:
  /// Throws MissingDatabase, DamagedDatabase or IoError.
  explicit Database(const std::filesystem::path& file, const OpenOptions& options = {});
  Database(Database&& other) noexcept;
  Database& operator=(Database&& other) noexcept;
  ~Database();

  [[nodiscard]] const DatabaseInfo& info() const;
  [[nodiscard]] const Game& game() const { return info().game; }

  /// The farthest that the database sees: twice its radius.
  [[nodiscard]] int max_moves() const { return 2 * info().radius; }

  [[nodiscard]] bool reachable(Position from, Position to, std::optional<int> max_moves = {}) const;

  /// The fewest moves, or nothing if that is more than `max_moves`.
  [[nodiscard]] std::optional<int> distance(Position from, Position to,
                                            std::optional<int> max_moves = {}) const;

  /// A shortest path, or nothing if it is longer than `max_moves`.
  [[nodiscard]] std::optional<Path> path(Position from, Position to,
                                         std::optional<int> max_moves = {}) const;

  /// The moves that start a shortest path, or nothing if that is longer than `max_moves`.
  [[nodiscard]] std::optional<BestMoves> best_moves(Position from, Position to,
                                                    std::optional<int> max_moves = {}) const;

  /// The number of shortest paths, or nothing if they are longer than `max_moves`.
  [[nodiscard]] std::optional<PathCount> count_paths(Position from, Position to,
                                                     std::optional<int> max_moves = {}) const;

  /// The same for many pairs, several times faster. `answers` must be as long as `pairs`.
  void reachable(std::span<const Pair> pairs, std::span<bool> answers,
                 const BatchOptions& options = {}) const;
  void distance(std::span<const Pair> pairs, std::span<std::optional<int>> answers,
                const BatchOptions& options = {}) const;
  void path(std::span<const Pair> pairs, std::span<std::optional<Path>> answers,
            const BatchOptions& options = {}) const;
  void best_moves(std::span<const Pair> pairs, std::span<std::optional<BestMoves>> answers,
                  const BatchOptions& options = {}) const;
  void count_paths(std::span<const Pair> pairs, std::span<std::optional<PathCount>> answers,
                   const BatchOptions& options = {}) const;

  /// The positions within `moves` of `from`, ascending. `moves` runs from 0 to the radius.
  [[nodiscard]] std::vector<Position> within(Position from, int moves) const;

 private:
  class Contents;
  std::unique_ptr<const Contents> contents_;
};

}  // namespace solitaire
