#include <numeric>
#include <optional>

#include "cli/commands/commands.hpp"
#include "cli/common/database_file.hpp"
#include "cli/common_options.hpp"
#include "cli/input/numbers.hpp"
#include "cli/moves_or_any.hpp"
#include "cli/output/terminal.hpp"
#include "core/system/format_text.hpp"
#include "generate/framing.hpp"

namespace solitaire::cli {
namespace {

class ReachCommand : public Command {
 public:
  explicit ReachCommand(Options options) : database_(options) {
    options.words("POSITION", words_, "The row and the column of each piece");
    options.require("POSITION");
    add_moves_or_any(options, moves_, "The most moves (default: the radius, so 4)");
    options.flag("--count", count_, "Write each distance and the number of positions at it");
  }

  Exit run() override {
    return database_.use([&](const Database& database) {
      const Position start = parse_position(database.game(), words_);
      const int moves = moves_.value_or(database.info().radius);
      const bool is_stored = moves <= database.info().radius;
      const Solver solver(database.game());
      if (count_) {
        print_counts(is_stored ? histogram(database, start, moves) : solver.histogram(start, moves),
                     moves);
      } else {
        print_positions(is_stored ? database.within(start, moves) : solver.within(start, moves));
      }
      return Exit::kDone;
    });
  }

 private:
  static std::vector<std::size_t> histogram(const Database& database, Position start, int moves) {
    std::vector<std::size_t> counts;
    for (int distance = 0; distance <= moves; ++distance) {
      counts.push_back(database.within(start, distance).size());
    }
    std::adjacent_difference(counts.begin(), counts.end(), counts.begin());
    return counts;
  }

  // A limit that is a number gets a line for each distance up to it, even past the farthest.
  static void print_counts(std::vector<std::size_t> counts, int moves) {
    if (moves != kAnyMoves) counts.resize(static_cast<std::size_t>(moves) + 1);
    std::string text;
    for (std::size_t distance = 0; distance < counts.size(); ++distance) {
      text += format_text("{} {}\n", distance, counts[distance]);
    }
    print(text);
  }

  static void print_positions(const std::vector<Position>& positions) {
    constexpr std::size_t kBytesPerWrite = std::size_t{1} << 16;
    std::string text;
    for (const Position position : positions) {
      text += position_line(position.squares());
      if (text.size() < kBytesPerWrite) continue;
      print(text);
      text.clear();
    }
    print(text);
  }

  DatabaseOption database_;
  std::vector<std::string> words_;
  std::optional<int> moves_;
  bool count_ = false;
};

}  // namespace

void add_reach(CommandLine& program) {
  program.add<ReachCommand>("reach", "List or count the positions within some moves of one",
                            "solitaire-db reach 4 4 4 5 5 4 6 5 --moves 3 --count");
}

}  // namespace solitaire::cli
