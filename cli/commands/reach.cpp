#include "cli/common/database_file.hpp"
#include "cli/input/numbers.hpp"
#include "cli/output/terminal.hpp"
#include "core/system/format_text.hpp"
#include "solitaire/solver.hpp"

namespace solitaire::cli {
namespace {

std::vector<std::size_t> histogram(const Database& database, Position start, int moves) {
  std::vector<std::size_t> counts;
  for (int distance = 0; distance <= moves; ++distance) {
    counts.push_back(database.at_distance(start, distance).size());
  }
  return counts;
}

// A limit that is a number gets a line for each distance up to it, even past the farthest.
void print_counts(std::vector<std::size_t> counts, int moves) {
  if (moves != kAnyMoves) counts.resize(static_cast<std::size_t>(moves) + 1);
  std::string text;
  for (std::size_t distance = 0; distance < counts.size(); ++distance) {
    text += format_text("{} {}\n", distance, counts[distance]);
  }
  print(text);
}

void print_positions(const std::vector<Position>& positions) {
  constexpr std::size_t kBytesPerWrite = std::size_t{1} << 16;
  std::string text;
  for (const Position position : positions) {
    text += to_string(position);
    text += '\n';
    if (text.size() < kBytesPerWrite) continue;
    print(text);
    text.clear();
  }
  print(text);
}

}  // namespace

Exit run_reach(const ReachOptions& options) {
  return with_database(options.db, [&](const Database& database) {
    const Position start = parse_position(database.game(), options.position);
    const int moves = options.moves.value_or(database.info().radius);
    const bool is_stored = moves <= database.info().radius;
    const Solver solver(database.game());
    if (options.count) {
      print_counts(is_stored ? histogram(database, start, moves) : solver.histogram(start, moves),
                   moves);
    } else {
      print_positions(is_stored ? database.within(start, moves) : solver.within(start, moves));
    }
    return Exit::kDone;
  });
}

}  // namespace solitaire::cli
