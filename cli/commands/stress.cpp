#include "stress/stress.hpp"

#include "cli/common/database_file.hpp"
#include "cli/common/signals.hpp"
#include "cli/input/pair_reader.hpp"
#include "cli/output/failure_report.hpp"
#include "cli/output/output_file.hpp"
#include "cli/output/progress.hpp"
#include "cli/output/text.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::cli {
namespace {

constexpr std::uint64_t kMegabyte = std::uint64_t{1} << 20;

// As much as the more generous judges give.
constexpr std::uint64_t kStackBytes = 256 * kMegabyte;

// A solver may pass --memory by this much before it is stopped, so that its real need shows.
constexpr std::uint64_t kMemoryMargin = 512 * kMegabyte;

// Output beyond this, and what the longest paths would take, is a flood.
constexpr std::size_t kSpareOutputBytes = kMegabyte;
constexpr std::size_t kOutputPerInputByte = 16;

// Every name by which the command may read a file: the program wherever the path finds it, each
// argument, each word inside one (as of `sh -c` or `--jar=FILE`), and Java's class files.
std::vector<std::string> files_of(const std::vector<std::string>& command) {
  std::vector<std::string> files;
  const auto add_parts = [&](std::string_view text, const char* separators, std::string_view end) {
    for (std::size_t start = 0; start < text.size();) {
      const std::size_t stop = std::min(text.find_first_of(separators, start), text.size());
      files.push_back(format_text("{}{}", text.substr(start, stop - start), end));
      start = stop + 1;
    }
  };
  add_parts(environment("PATH"), ":", '/' + command.front());
  for (const std::string& argument : command) {
    files.push_back(argument);
    files.push_back(argument + ".class");
    add_parts(argument, " \t\n=:;&|<>()'\"", "");
  }
  return files;
}

class StressCommand {
 public:
  explicit StressCommand(const StressOptions& given)
      : db_(given.db), files_(given.files), command_(given.command), save_(given.save) {
    Problem& problem = options_.problem;
    problem.moves = given.moves;
    if (given.distance) problem.detail = Detail::kDistance;
    if (given.path) problem.detail = Detail::kPath;
    problem.timeout = Seconds(given.timeout_seconds);
    if (given.memory_megabytes) problem.memory_bytes = *given.memory_megabytes * kMegabyte;
    options_.judge = given.judge;
    options_.pairs = given.pairs;
    options_.seed = given.seed;
  }

  Exit run() {
    // Before the database and the files make this process large.
    Launcher launcher(command_, kStackBytes);
    const RunSolver solver = [&](const std::string& input) {
      return run_process(launcher, input, limits_for(input));
    };
    if (!save_.empty()) require_safe_output(save_, FileKind::kPairs, inputs());
    return with_database(db_, [&](const Database& database) { return test(database, solver); });
  }

 private:
  [[nodiscard]] ProcessLimits limits_for(const std::string& input) const {
    const std::uint64_t memory = options_.problem.memory_bytes;
    return {options_.problem.timeout, kSpareOutputBytes + kOutputPerInputByte * input.size(),
            throw_if_interrupted, memory == UINT64_MAX ? memory : memory + kMemoryMargin};
  }

  [[nodiscard]] std::vector<std::string> inputs() const {
    std::vector<std::string> names = files_of(command_);
    names.insert(names.end(), files_.begin(), files_.end());
    names.push_back(database_file(db_).string());
    return names;
  }

  Exit test(const Database& database, const RunSolver& solver) {
    require_moves(database, options_.problem.moves);
    for (const std::string& file : files_) {
      const std::vector<Square> squares = read_squares(database.game(), file);
      const std::ptrdiff_t pieces = database.game().pieces();
      std::vector<Case>& cases = options_.files.emplace_back();
      for (auto next = squares.begin(); next != squares.end(); next += 2 * pieces) {
        cases.push_back({{next, next + pieces}, {next + pieces, next + 2 * pieces}});
      }
    }
    // The solver has a process group of its own, which Ctrl-C does not reach.
    defer_interrupts();
    std::optional<Progress> progress("testing");
    options_.on_progress = [&](double done) { progress->update(done); };
    StressReport report = stress(database, solver, options_);
    progress.reset();
    if (!report.failure) {
      print(success(report) + summary(report));
      return Exit::kDone;
    }

    Failure& failure = *report.failure;
    std::optional<Diagnosis> diagnosis;
    if (failure.kind == Failure::Kind::kWrongAnswer && failure.input.size() == 1 &&
        failure.run.read_input && !report.better_judge) {
      Tester tester(database, solver, options_.problem, report.judge);
      diagnosis =
          diagnose(tester, failure, files_.empty() ? FailingPair::kSimplify : FailingPair::kKeep,
                   options_.seed);
    }
    print(describe_failure(database.game(), options_.problem, report, diagnosis, Screen::detect()) +
          summary(report) + origin(report));
    save(report);
    return Exit::kDisagreement;
  }

  [[nodiscard]] std::string success(const StressReport& report) const {
    return format_text(
        "OK: {} right, {} per pair with start-ups ({})\n{}", counted(report.pairs_passed, "pair"),
        duration(report.time.count() / static_cast<double>(report.pairs_passed)),
        files_.empty() ? format_text("--seed {}", options_.seed) : counted(files_.size(), "file"),
        report.out_of_time ? "Stopped after about a minute; --pairs N tries more\n" : "");
  }

  [[nodiscard]] std::string summary(const StressReport& report) const {
    std::string how;
    if (!options_.judge) {
      how = report.judge_is_default ? ", by default: no framing gave a line per pair"
                                    : ", found by trial";
      if (report.judge == Judge::kPoj)
        how += "; the solver failed or timed out on several pairs in one run";
    }
    return format_text("Framing: --judge {}{}\nSlowest run: {} for {}; peak memory: {}\n",
                       judge_name(report.judge), how, duration(report.usage.slowest.count()),
                       counted(report.usage.pairs_in_slowest, "pair"),
                       megabytes(report.usage.peak_bytes));
  }

  [[nodiscard]] std::string origin(const StressReport& report) const {
    if (!files_.empty()) {
      return format_text("Found in {}\n", without_controls(files_[report.files_passed]));
    }
    return format_text("Found after {} right; --seed {} tries the same pairs again\n",
                       counted(report.pairs_passed, "pair"), options_.seed);
  }

  // An input too long for the report is saved even if nobody asked.
  void save(const StressReport& report) const {
    const std::vector<Case>& input = report.failure->input;
    if (save_.empty() && input.size() <= kMaxShownPairs) return;
    std::string name = save_;
    for (int number = 1; name.empty(); ++number) {
      name = format_text("stress-failure-{}.in", number);
      if (std::filesystem::exists(std::filesystem::symlink_status(name))) name.clear();
    }
    OutputFile file(name, FileKind::kPairs, inputs());
    file.write(judge_input(report.judge, input));
    file.commit();
    print(format_text("The input, {}, is in {}\n", counted(input.size(), "pair"),
                      without_controls(name)));
  }

  std::string db_;
  std::vector<std::string> files_;
  std::vector<std::string> command_;
  std::string save_;
  solitaire::StressOptions options_;
};

}  // namespace

Exit run_stress(const StressOptions& options) {
  if (options.command.empty()) {
    throw InvalidArgument("COMMAND is required, after --; see solitaire-db stress --help");
  }
  require_safe_standard_output(options.files);
  return StressCommand(options).run();
}

}  // namespace solitaire::cli
