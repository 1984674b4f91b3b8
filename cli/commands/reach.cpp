#include "cli/common/database_file.hpp"
#include "cli/input/numbers.hpp"
#include "cli/output/terminal.hpp"
#include "cli/output/text.hpp"
#include "solitaire/solver.hpp"

namespace solitaire::cli {
namespace {

// A limit that is a number gets a count for each distance up to it, even past the farthest.
std::vector<std::size_t> histogram(const Database& database, Position start, int moves) {
  if (moves > database.info().radius) {
    std::vector<std::size_t> counts = Solver(database.game()).histogram(start, moves);
    if (moves != kAnyMoves) counts.resize(static_cast<std::size_t>(moves) + 1);
    return counts;
  }
  std::vector<std::size_t> counts;
  for (int distance = 0; distance <= moves; ++distance) {
    counts.push_back(database.at_distance(start, distance).size());
  }
  return counts;
}

void print_positions(const std::vector<Position>& positions) {
  constexpr std::size_t kBytesPerWrite = 1UZ << 16;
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
    if (options.count) {
      print(counts_by_distance(histogram(database, start, moves)));
    } else if (moves > database.info().radius) {
      print_positions(Solver(database.game()).within(start, moves));
    } else {
      print_positions(database.within(start, moves));
    }
    return Exit::kDone;
  });
}

}  // namespace solitaire::cli
