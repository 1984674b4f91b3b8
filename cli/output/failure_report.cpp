#include "cli/output/failure_report.hpp"

#include <cstring>
#include <sstream>
#include <vector>

#include "cli/output/boards.hpp"
#include "cli/output/text.hpp"
#include "core/system/format_text.hpp"
#include "solitaire/solver.hpp"

namespace solitaire::cli {
namespace {

using Kind = Failure::Kind;

constexpr std::ptrdiff_t kShownLines = 8;
constexpr std::size_t kShownBytes = 100;

std::string headline(const Failure& failure) {
  const ProcessResult& run = failure.run;
  const std::string tally = format_text("{} for {}", counted(failure.lines.size(), "answer"),
                                        counted(failure.input.size(), "pair"));
  switch (failure.kind) {
    case Kind::kTimeOut:
      return format_text("TIME-OUT: still running after {}; --timeout allows longer",
                         duration(run.time.count()));
    case Kind::kFlood:
      return format_text("OUTPUT FLOOD: stopped after {}; does it end when its input does?",
                         byte_size(run.output.size()));
    case Kind::kCrash:
      return run.end == ProcessResult::End::kSignalled
                 ? format_text("CRASH: killed by signal {} ({})", run.code, ::strsignal(run.code))
                 : format_text("CRASH: exit status {}", run.code);
    case Kind::kMalformedLine:
      return format_text("MALFORMED OUTPUT: '{}' is neither YES nor NO",
                         excerpt(failure.lines[failure.line], kShownBytes));
    case Kind::kMissingLines:
      return "MISSING LINES: " + tally;
    case Kind::kExtraLines:
      return "EXTRA LINES: " + tally;
    case Kind::kWrongAnswer:
      break;
  }
  if (failure.input.size() == 1) return "WRONG ANSWER";
  return format_text(
      "WRONG ANSWER to pair {} of {}, and only after the others: state may leak "
      "between cases",
      failure.line + 1, failure.input.size());
}

// Sanitizers give the cause first and interpreters give it last, so a long text loses its middle.
std::string abridged(std::string_view heading, const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(excerpt(line, kShownBytes));
  if (lines.empty()) return "";
  if (std::ssize(lines) > 2 * kShownLines) {
    lines.insert(lines.erase(lines.begin() + kShownLines, lines.end() - kShownLines), "...");
  }
  std::string shown = format_text("\n{}:\n", heading);
  for (const std::string& line : lines) shown += line + '\n';
  return shown;
}

std::string truth(const Game& game, int moves, const Case& wrong, Screen screen) {
  const Pair pair = wrong.pair();
  const Path path = Solver(game).path(pair.from, pair.to, kAnyMoves).value_or(Path());
  return format_text("\nExpected: {}\nGiven:    {}\nDistance: {} (the limit is {})\n\n{}",
                     yes_or_no(wrong.reachable), yes_or_no(!wrong.reachable), path.size(), moves,
                     draw_boards(game, pair.from, path, screen));
}

}  // namespace

std::string describe_failure(const Game& game, const StressOptions& options, const Failure& failure,
                             Screen screen) {
  return format_text("{}\n\nInput:\n{}{}{}", headline(failure),
                     judge_input(options.judge, failure.input),
                     abridged("Standard error", failure.run.errors),
                     failure.kind == Kind::kWrongAnswer
                         ? truth(game, options.moves, failure.input[failure.line], screen)
                         : abridged("Output", failure.run.output) + '\n');
}

}  // namespace solitaire::cli
