#include "cli/commands/commands.hpp"
#include "cli/common/answer_writer.hpp"
#include "cli/common_options.hpp"
#include "cli/moves_or_any.hpp"
#include "solitaire/solver.hpp"

namespace solitaire::cli {
namespace {

class SolveCommand : public Command {
 public:
  explicit SolveCommand(Options options) : game_(options), writer_(options) {
    add_moves_or_any(options, moves_, "The most moves allowed (default: 8)");
  }

  Exit run() override {
    writer_.check_outputs();
    writer_.run({Solver(game_.get()), moves_, Batching::kLarge});
    return Exit::kDone;
  }

 private:
  GameOption game_;
  AnswerWriter writer_;
  int moves_ = kStandardMoves;
};

}  // namespace

void add_solve(CommandLine& program) {
  program.add<SolveCommand>(
      "solve", "Answer pairs by live search, with no database",
      "echo 1 1 1 2 2 1 2 2  7 7 7 8 8 7 8 8 | solitaire-db solve --moves any --distance");
}

}  // namespace solitaire::cli
