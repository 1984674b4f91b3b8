#include <optional>

#include "cli/commands/commands.hpp"
#include "cli/common_options.hpp"
#include "cli/database_option.hpp"
#include "cli/input/position_argument.hpp"
#include "cli/output/terminal.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::cli {
namespace {

class ReachCommand : public Command {
 public:
  explicit ReachCommand(Options options) : database_(options) {
    options.words("POSITION", words_, "The row and the column of each piece");
    options.require("POSITION");
    options.number("--moves", "K", moves_, 0, kMaxMoves,
                   "The most moves (default: the radius, so 4)");
    options.flag("--count", count_, "Write each depth and the number of positions at it");
  }

  Exit run() override {
    return database_.use([&](const Database& database) {
      const Position start = parse_position(database.game(), words_);
      const int moves = moves_.value_or(database.info().radius);
      if (moves > database.info().radius) {
        throw InvalidArgument(
            format_text("this database stores the positions within {} moves; for {}, {}",
                        database.info().radius, moves, radius_advice(database.info(), moves)));
      }
      print(count_ ? counts(database, start, moves) : listing(database, start, moves));
      return Exit::kDone;
    });
  }

 private:
  static std::string listing(const Database& database, Position start, int moves) {
    std::string text;
    for (const Position position : database.within(start, moves)) {
      text += position_line(position.squares());
    }
    return text;
  }

  static std::string counts(const Database& database, Position start, int moves) {
    std::string text;
    std::size_t nearer = 0;
    for (int depth = 0; depth <= moves; ++depth) {
      const std::size_t within = database.within(start, depth).size();
      text += format_text("{} {}\n", depth, within - nearer);
      nearer = within;
    }
    return text;
  }

  DatabaseOption database_;
  std::vector<std::string> words_;
  std::optional<int> moves_;
  bool count_ = false;
};

}  // namespace

void add_reach(CommandLine& program) {
  program.add<ReachCommand>("reach", "List the positions near one position",
                            "solitaire-db reach 4 4 4 5 5 4 6 5 --moves 3 --count");
}

}  // namespace solitaire::cli
