#include "stress/stress.hpp"

#include <unistd.h>

#include <fstream>
#include <sstream>

#include "cli/common/database_file.hpp"
#include "cli/input/pair_reader.hpp"
#include "cli/output/output_file.hpp"
#include "cli/output/stress_report.hpp"
#include "cli/output/terminal.hpp"
#include "cli/output/text.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::cli {
namespace {

constexpr std::uint64_t kMegabyte = std::uint64_t{1} << 20;

// The more generous judges give a solver this much stack.
constexpr std::uint64_t kStackBytes = 256 * kMegabyte;

// A solver may pass --memory by this much before it is stopped, so that its real need shows.
constexpr std::uint64_t kMemoryMargin = 512 * kMegabyte;

// The longest paths take this many bytes of output per byte of input. A megabyte more is a flood.
constexpr std::size_t kOutputPerInputByte = 16;

// The file that a shell would run for `name`, or an empty string if there is none.
std::string find_program(const std::string& name) {
  if (name.contains('/')) return ::access(name.c_str(), X_OK) == 0 ? name : "";
  std::istringstream folders(std::string(environment("PATH")) + ':');
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::string file = std::filesystem::path(folder) / name;
    if (::access(file.c_str(), X_OK) == 0 && std::filesystem::is_regular_file(file)) return file;
  }
  return "";
}

// For each of the faults that this finds, Linux would say only "No such file or directory".
void require_runnable(const std::string& name) {
  const std::string program = find_program(name);
  if (program.empty() && !find_program("./" + name).empty()) {
    throw InvalidArgument(
        format_text("cannot start {0}: it is not on the PATH; write ./{0}", name));
  }
  std::string line(256, '\0');  // Linux reads no more of a script's first line than this.
  std::ifstream(program).getline(line.data(), std::ssize(line));
  line.resize(line.find('\0'));
  if (!line.starts_with("#!")) return;
  std::string interpreter;
  std::string argument;
  std::istringstream(line.substr(2)) >> interpreter >> argument;
  // Linux does not search the PATH for the interpreter, but `env` searches it for its argument.
  bool is_missing = ::access(interpreter.c_str(), X_OK) != 0;
  if (!is_missing && interpreter.ends_with("/env") && !argument.starts_with('-')) {
    interpreter = argument;
    is_missing = find_program(argument).empty();
  }
  const bool is_crlf = line.ends_with(interpreter + '\r');
  if (!is_missing && !is_crlf) return;
  throw InvalidArgument(format_text("cannot start {}: its first line, '{}', {}", name,
                                    line.substr(0, line.find('\r')),
                                    is_crlf ? "has a Windows line end (CRLF); save the file with LF"
                                            : "names an interpreter that is not installed"));
}

// The files that --save must not overwrite. The command may read its program, any argument, and any
// word inside an argument, as in `sh -c` or `--jar=FILE`.
std::vector<std::string> inputs_of(const StressOptions& options) {
  std::vector<std::string> files = options.files;
  files.push_back(find_program(options.command.front()));
  for (const std::string& argument : options.command) {
    files.push_back(argument);
    for (std::size_t start = 0, stop = 0; stop != std::string::npos; start = stop + 1) {
      stop = argument.find_first_of(" \t\n=:;&|<>()'\"", start);
      files.push_back(argument.substr(start, stop - start));
    }
  }
  return files;
}

std::vector<Case> read_cases(const Game& game, const std::string& file, std::string_view columns) {
  const std::vector<Square> squares = read_squares(game, file, columns);
  const std::ptrdiff_t pieces = game.pieces();
  std::vector<Case> cases;
  for (auto next = squares.begin(); next != squares.end(); next += 2 * pieces) {
    cases.push_back({{next, next + pieces}, {next + pieces, next + 2 * pieces}});
  }
  return cases;
}

// An input that is too long for the report is saved even without --save.
void save(const StressOptions& options, Judge judge, const std::vector<Case>& input) {
  if (options.save.empty() && input.size() <= kMaxShownPairs) return;
  std::string name = options.save;
  for (int number = 1; name.empty(); ++number) {
    name = format_text("stress-failure-{}.in", number);
    if (std::filesystem::exists(std::filesystem::symlink_status(name))) name.clear();
  }
  OutputFile file(name, FileKind::kPairs, inputs_of(options));
  file.write(judge_input(judge, input));
  file.commit();
  print(format_text("The input, {}, is in {}\n", counted(input.size(), "pair"),
                    without_controls(name)));
}

Exit test_solver(const Database& database, const StressOptions& options) {
  require_moves(database, options.moves);
  Limits limits{.timeout = Seconds(options.timeout_seconds), .stack_bytes = kStackBytes};
  StressPlan plan{.moves = options.moves,
                  .detail = detail_for(options.distance, options.path),
                  .timeout = limits.timeout,
                  .judge = options.judge,
                  .pairs = options.pairs,
                  .seed = options.seed};
  if (options.memory_megabytes) {
    plan.memory_bytes = *options.memory_megabytes * kMegabyte;
    limits.memory_bytes = plan.memory_bytes + kMemoryMargin;
  }
  for (const std::string& file : options.files) {
    plan.files.push_back(read_cases(database.game(), file, options.columns));
  }
  const RunSolver solver = [&](const std::string& input) {
    return run_process(options.command, input, limits,
                       kMegabyte + kOutputPerInputByte * input.size());
  };
  std::optional<Progress> progress("testing");
  plan.on_progress = [&](double done) { progress->update(done); };
  const StressReport report = stress(database, solver, plan);
  progress.reset();
  print(describe_report(database.game(), plan, options.files, report));
  if (!report.failure) return Exit::kDone;
  save(options, report.judge, report.failure->input);
  return Exit::kDisagreement;
}

}  // namespace

Exit run_stress(const StressOptions& options) {
  if (options.command.empty()) {
    throw InvalidArgument("COMMAND is required, after --; see solitaire-db stress --help");
  }
  require_safe_standard_output(options.files);
  if (!options.save.empty())
    require_safe_output(options.save, FileKind::kPairs, inputs_of(options));
  require_runnable(options.command.front());
  return with_database(options.db,
                       [&](const Database& database) { return test_solver(database, options); });
}

}  // namespace solitaire::cli
