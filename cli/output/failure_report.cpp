#include "cli/output/failure_report.hpp"

#include <fmt/format.h>

#include <cstring>
#include <sstream>

#include "cli/output/boards.hpp"
#include "cli/output/text.hpp"
#include "solitaire/solver.hpp"

namespace solitaire::cli {
namespace {

using Kind = Failure::Kind;

constexpr std::size_t kShownLines = 10;
constexpr std::size_t kShownBytes = 100;

std::string headline(const Failure& failure) {
  const ProcessResult& run = failure.run;
  const std::string tally = fmt::format("{} for {}", counted(failure.lines.size(), "answer"),
                                        counted(failure.input.size(), "pair"));
  switch (failure.kind) {
    case Kind::kTimeOut:
      return fmt::format("TIME-OUT: still running after {}; --timeout allows longer",
                         duration(run.time.count()));
    case Kind::kFlood:
      return fmt::format("OUTPUT FLOOD: stopped after {}; does it end when its input does?",
                         byte_size(run.output.size()));
    case Kind::kCrash:
      return run.end == ProcessResult::End::kSignalled
                 ? fmt::format("CRASH: killed by signal {} ({})", run.code, ::strsignal(run.code))
                 : fmt::format("CRASH: exit status {}", run.code);
    case Kind::kMalformedLine:
      return fmt::format("MALFORMED OUTPUT: '{}' is neither YES nor NO",
                         excerpt(failure.lines[failure.line], kShownBytes));
    case Kind::kMissingLines:
      return "MISSING LINES: " + tally;
    case Kind::kExtraLines:
      return "EXTRA LINES: " + tally;
    case Kind::kWrongAnswer:
      break;
  }
  if (failure.input.size() == 1) return "WRONG ANSWER";
  return fmt::format(
      "WRONG ANSWER to pair {} of {}, and only after the others: state may leak "
      "between cases",
      failure.line + 1, failure.input.size());
}

std::string first_lines(std::string_view heading, const std::string& text) {
  if (text.empty()) return "";
  std::string shown = fmt::format("\n{}:\n", heading);
  std::istringstream stream(text);
  std::string line;
  for (std::size_t count = 0; std::getline(stream, line); ++count) {
    if (count == kShownLines) return shown + "...\n";
    shown += excerpt(line, kShownBytes) + '\n';
  }
  return shown;
}

std::string truth(const Game& game, const Case& wrong, Screen screen) {
  const Pair pair = wrong.pair();
  const Path path = Solver(game).path(pair.from, pair.to, kAnyMoves).value_or(Path());
  return fmt::format("\nExpected: {}\nGiven:    {}\nDistance: {}\n\n{}", yes_or_no(wrong.reachable),
                     yes_or_no(!wrong.reachable), path.size(),
                     draw_boards(game, pair.from, path, screen));
}

}  // namespace

std::string describe_failure(const Game& game, Judge judge, const Failure& failure, Screen screen) {
  return fmt::format("{}\n\nInput:\n{}{}{}", headline(failure), judge_input(judge, failure.input),
                     first_lines("Standard error", failure.run.errors),
                     failure.kind == Kind::kWrongAnswer
                         ? truth(game, failure.input[failure.line], screen)
                         : first_lines("Output", failure.run.output) + '\n');
}

}  // namespace solitaire::cli
