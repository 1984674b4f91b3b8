#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>

#include "solitaire/database.hpp"
#include "solitaire/errors.hpp"
#include "solitaire/game.hpp"

namespace solitaire {

struct BuildProgress {
  /// The share of the work that is done: 0 in the first report, 1 in the last.
  double done = 0;
  /// The size of the finished file, judged from a sample that grows at first.
  std::uint64_t estimated_bytes = 0;
};

struct BuildOptions {
  Game game = {};
  /// From 1 to kMaxRadius. The database answers for up to twice as many moves.
  int radius = kStandardRadius;
  /// 0 means every core that the process may use. The file is the same for any number.
  int threads = 0;
  /// Whether an existing database, or an empty file, may be replaced. No other file ever is.
  bool replace = false;
  /// Called from any of the build's threads, never from two at once. Throwing cancels the build.
  std::function<void(const BuildProgress&)> on_progress = {};
};

/// Writes a database, and any folders that lead to it. The file appears whole or not at all, and
/// whoever has its predecessor open keeps reading that.
///
/// Throws InvalidArgument for a wrong option or a file that may not be replaced, and IoError if the
/// disk is too small, a write fails, or another build is writing the same file.
DatabaseInfo build(const std::filesystem::path& file, const BuildOptions& options = {});

/// Replaces a database of an older format with one of the same game and radius in the current
/// format, as build() does; of the options, only `threads` and `on_progress` count. Returns
/// nothing, and leaves the file alone, if it is current already.
///
/// Throws as build() does, and as Database does for a file that it cannot identify.
std::optional<DatabaseInfo> upgrade(const std::filesystem::path& file,
                                    const BuildOptions& options = {});

}  // namespace solitaire
