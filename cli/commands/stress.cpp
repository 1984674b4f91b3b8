#include "judge/stress.hpp"

#include "cli/commands/commands.hpp"
#include "cli/common_options.hpp"
#include "cli/database_option.hpp"
#include "cli/output/failure_report.hpp"
#include "cli/output/progress.hpp"
#include "cli/output/text.hpp"
#include "cli/signals.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::cli {
namespace {

Seconds parse_seconds(const std::string& text) {
  char* end = nullptr;
  const double seconds = std::strtod(text.c_str(), &end);
  if (*end != '\0' || !(seconds > 0 && seconds <= 86400)) {
    throw InvalidArgument(
        format_text("'{}' is not a number of seconds above 0 and up to 86400", excerpt(text)));
  }
  return Seconds(seconds);
}

class StressCommand : public Command {
 public:
  explicit StressCommand(Options options) : database_(options), seed_(options) {
    options.words("COMMAND", command_, "After --: the solver and its arguments, run with no shell");
    options.require("COMMAND");
    add_moves(options, options_.moves);
    add_judge(options, options_.judge);
    options.number<std::uint64_t>("--pairs", "N", options_.pairs, 1, kMaxPairs,
                                  "Pairs to try (default: 10000)");
    options.text("--timeout", "SECONDS", "For each run, of up to 300 pairs (default: 10)",
                 [this](const std::string& given) { limits_.timeout = parse_seconds(given); });
  }

  Exit run() override {
    options_.seed = seed_.get();
    return database_.use([&](const Database& database) {
      require_moves(database, options_.moves);
      const StressReport report = try_solver(database);
      if (report.failure) {
        print(describe_failure(database.game(), options_, *report.failure, Screen::detect()));
        print(format_text("Found after {} right; the same command repeats the run with --seed {}\n",
                          counted(report.pairs_passed, "pair"), options_.seed));
        return Exit::kDisagreement;
      }
      print(format_text("OK: {} right, {} a pair with start-ups (--seed {})\n",
                        counted(report.pairs_passed, "pair"),
                        duration(report.time.count() / static_cast<double>(report.pairs_passed)),
                        options_.seed));
      return Exit::kDone;
    });
  }

 private:
  StressReport try_solver(const Database& database) {
    Progress progress("testing");
    options_.on_progress = [&](double done) { progress.update(done); };
    // The solver has a process group of its own, which Ctrl-C does not reach.
    defer_interrupts();
    return stress(
        database, [&](const std::string& input) { return run_process(command_, input, limits_); },
        options_);
  }

  DatabaseOption database_;
  SeedOption seed_;
  std::vector<std::string> command_;
  StressOptions options_;
  ProcessLimits limits_{Seconds(10), kMaxSolverOutput, throw_if_interrupted};
};

}  // namespace

void add_stress(CommandLine& program) {
  program.add<StressCommand>("stress", "Test another solver and shrink an input that it fails on",
                             "solitaire-db stress --judge spoj -- python3 solution.py");
}

}  // namespace solitaire::cli
