#include <algorithm>

#include "cli/answer_writer.hpp"
#include "cli/commands/commands.hpp"
#include "cli/common_options.hpp"
#include "solitaire/solver.hpp"

namespace solitaire::cli {
namespace {

class SolveCommand : public Command {
 public:
  explicit SolveCommand(Options options) : game_(options), writer_(options) {
    options.text("--moves", "K|any", "The most moves allowed (default: 8)",
                 [this](const std::string& given) {
                   moves_ = given == "any" ? kAnyMoves
                                           : static_cast<int>(parse_number(given, 0, kMaxMoves));
                 });
  }

  Exit run() override {
    const Game game = game_.get();
    const Solver solver(game);
    const auto each = [&](auto method) {
      return [&, method](auto pairs, auto answers) {
        std::ranges::transform(pairs, answers.begin(), [&](Pair pair) {
          return (solver.*method)(pair.from, pair.to, moves_);
        });
      };
    };
    writer_.run({.game = game,
                 .batch_size = 32,
                 .reachable = each(&Solver::reachable),
                 .distance = each(&Solver::distance),
                 .path = each(&Solver::path)});
    return Exit::kDone;
  }

 private:
  GameOption game_;
  AnswerWriter writer_;
  int moves_ = Solver::kStandardMoves;
};

}  // namespace

void add_solve(CommandLine& program) {
  program.add<SolveCommand>(
      "solve", "Answer pairs by live search, with no database",
      "echo 1 1 1 2 2 1 2 2  7 7 7 8 8 7 8 8 | solitaire-db solve --moves any --distance");
}

}  // namespace solitaire::cli
