#include "cli/common/answer_writer.hpp"
#include "solitaire/solver.hpp"

namespace solitaire::cli {

Exit run_solve(const SolveOptions& options) {
  check_outputs(options);
  write_answers(Solver(options.game.get()), options, Batching::kLarge);
  return Exit::kDone;
}

}  // namespace solitaire::cli
