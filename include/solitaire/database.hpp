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
  /// The bound on memory for decoded patterns, and for the copy of the file that speeds up many
  /// small calls. With less, calls are slower and still right.
  std::size_t cache_bytes = std::size_t{320} << 20;
};

/// Answers Engine's questions from the stored sets alone.
///
/// A call throws InvalidArgument for a limit past max_moves(), and DamagedDatabase if a record that
/// it needs fails its checks or the file has changed.
class Database : public Engine {
 public:
  /// Throws MissingDatabase, DamagedDatabase or IoError.
  explicit Database(const std::filesystem::path& file, const OpenOptions& options = {});
  Database(Database&& other) noexcept;
  Database& operator=(Database&& other) noexcept;
  ~Database() override;

  [[nodiscard]] const DatabaseInfo& info() const;
  [[nodiscard]] const Game& game() const override { return info().game; }

  /// The farthest that the database sees: twice its radius.
  [[nodiscard]] int max_moves() const { return 2 * info().radius; }

  /// `moves` runs from 0 to the radius.
  [[nodiscard]] std::vector<Position> within(Position from, int moves) const override;

 private:
  void compute(std::span<const Pair> pairs, AnswerSpan answers, int max_moves,
               int threads) const override;

  class Contents;
  std::unique_ptr<const Contents> contents_;
};

}  // namespace solitaire
