#include "cli/output/failure_report.hpp"

#include <algorithm>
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

constexpr std::ptrdiff_t kMaxLines = 94;
constexpr std::ptrdiff_t kShownLines = 8;
constexpr std::size_t kShownBytes = 140;

std::string malformed_headline(const std::string& line, Detail detail) {
  const std::string start = format_text("MALFORMED OUTPUT: '{}' is ", excerpt(line, kShownBytes));
  const char* advice = "";
  if (parse_answer(line, Detail::kPath)) advice = "; to check paths, give --path";
  if (parse_answer(line, Detail::kDistance)) advice = "; to check distances, give --distance";
  if (detail == Detail::kVerdict) return start + "neither YES nor NO" + advice;
  return start + "neither NO nor like " +
         (detail == Detail::kPath ? "'YES 2 4,4-3,4 5,4-7,4'" : "'YES 2'") + advice;
}

std::string headline(const Problem& problem, const Failure& failure) {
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
    case Kind::kMemoryLimit:
      return format_text("MEMORY LIMIT: {} {}, and --memory allows {}",
                         run.end == ProcessResult::End::kOutOfMemory ? "stopped at" : "used",
                         megabytes(run.peak_bytes), megabytes(problem.memory_bytes));
    case Kind::kMalformedLine:
      return malformed_headline(failure.lines[failure.malformed], problem.detail);
    case Kind::kMissingLines:
      return "MISSING LINES: " + tally;
    case Kind::kExtraLines:
      return "EXTRA LINES: " + tally;
    case Kind::kWrongAnswer:
      break;
  }
  if (failure.input.size() == 1) return "WRONG ANSWER";
  return format_text(
      "WRONG ANSWER to pair {} of {}, and only with the others: state may leak between cases",
      failure.wrong.front().index + 1, failure.input.size());
}

// A cause that lies in how the solver is run.
std::string likely_cause(const StressReport& report) {
  if (!report.failure->run.read_input) {
    return "The solver never read its standard input. The usual cause is a freopen that is left\n"
           "out only under ONLINE_JUDGE: compile with -DONLINE_JUDGE, as judges do.\n";
  }
  if (report.better_judge) {
    return format_text("The solver does not read the framing of --judge {}; --judge {} fits.\n",
                       judge_name(report.judge), judge_name(*report.better_judge));
  }
  if (report.failure->input.size() == 1 || report.judge != Judge::kHdu) return "";
  return "If the solver is meant for one pair per run, give --judge poj.\n";
}

// Sanitizers give the cause first and interpreters give it last, so a long text loses its middle.
std::string abridged(std::string_view heading, const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    std::ranges::replace(line, '\t', ' ');
    lines.push_back(excerpt(line, kShownBytes));
  }
  if (lines.empty()) return "";
  if (std::ssize(lines) > 2 * kShownLines) {
    lines.insert(lines.erase(lines.begin() + kShownLines, lines.end() - kShownLines), "...");
  }
  std::string shown = format_text("{}:\n", heading);
  for (const std::string& line : lines) shown += line + '\n';
  return shown + '\n';
}

std::string findings(int moves, const Diagnosis& diagnosis) {
  std::string text = "Distance  Tried  Wrong\n";
  for (std::size_t distance = 0; distance < diagnosis.tallies.size(); ++distance) {
    const Tally tally = diagnosis.tallies[distance];
    if (tally.tried == 0) continue;
    text += format_text(
        "{:>8}  {:>5}  {:>4}%\n",
        std::to_string(distance) + (distance + 1 == diagnosis.tallies.size() ? "+" : ""),
        tally.tried, divide_up(100 * tally.wrong, tally.tried));
  }
  text += '\n';
  if (diagnosis.other_limit) {
    text += format_text("Every answer fits a limit of {}, not {}.\n\n",
                        counted(static_cast<std::uint64_t>(*diagnosis.other_limit), "move"), moves);
  }
  if (diagnosis.depends_on_order) {
    text +=
        "The answer is right when the pieces are listed in reading order. Pieces are identical,\n"
        "so their order must not matter: sort them in the input and after every move.\n\n";
  }
  return text;
}

// A path to draw, and the line that introduces it.
struct Illustration {
  std::string caption;
  Path path;
};

Illustration illegal_move(const Game& game, Position start, Path path) {
  const Replay played = replay(game, start, path);
  const Move move = path[played.legal_moves];
  const auto* const rule = std::ranges::find_if(
      kLooserRules, [&](const LooserRule& each) { return each.allows(game, played.end, move); });
  const bool can_draw = game.has(move.from) && game.has(move.to) && played.end.has(move.from) &&
                        !played.end.has(move.to);
  path.resize(played.legal_moves + (can_draw ? 1 : 0));
  return {format_text("Move {} of the given path, {}, is illegal{}{}:", played.legal_moves + 1,
                      to_string(move), rule == kLooserRules.end() ? "" : ", being ",
                      rule == kLooserRules.end() ? "" : rule->name),
          path};
}

Illustration illustrate(const Game& game, Position start, const WrongAnswer& wrong,
                        const std::optional<Diagnosis>& diagnosis, const Path& shortest) {
  const Path& given = wrong.given.path;
  if (wrong.mistake == Mistake::kIllegalMove) return illegal_move(game, start, given);
  if (wrong.mistake == Mistake::kWrongEnd) return {"The given path ends elsewhere:", given};
  if (wrong.mistake == Mistake::kMoveCount) {
    return {format_text("The given path has {}. A shortest path:", counted(given.size(), "move")),
            shortest};
  }
  if (!diagnosis || !diagnosis->short_cut) return {"A shortest path:", shortest};
  return {format_text("The wrong answers fit a solver that allows {}, marked X here:",
                      diagnosis->short_cut->rule->name),
          diagnosis->short_cut->path};
}

// Adds the truth about the first wrong answer to `text`.
void explain(std::string& text, const Game& game, const Problem& problem, const Failure& failure,
             const std::optional<Diagnosis>& diagnosis, Screen screen) {
  const WrongAnswer& wrong = failure.wrong.front();
  const Pair pair = failure.input[wrong.index].pair();
  const Path shortest = Solver(game).path(pair.from, pair.to, kAnyMoves).value_or(Path());
  const bool reachable = std::ssize(shortest) <= problem.moves;
  std::string expected = yes_or_no(reachable);
  if (reachable && problem.detail != Detail::kVerdict)
    expected += format_text(" {}", shortest.size());
  if (reachable && problem.detail == Detail::kPath) expected += " and a shortest path";
  text +=
      format_text("Expected: {}\nGiven:    {}\nDistance: {} (the limit is {})\n\n", expected,
                  excerpt(failure.lines[wrong.index], kShownBytes), shortest.size(), problem.moves);
  if (diagnosis) text += findings(problem.moves, *diagnosis);

  const Illustration shown = illustrate(game, pair.from, wrong, diagnosis, shortest);
  text += shown.caption + '\n';
  const std::string boards =
      '\n' + draw_boards(game, pair.from, shown.path, screen, Marks::kIllegal);
  if (std::ranges::count(text + boards, '\n') <= kMaxLines) {
    text += boards;
    return;
  }
  Position position = pair.from;
  for (const Move move : shown.path) {
    text += to_string(move) + (kLegalMoves.allows(game, position, move) ? " " : " (X) ");
    position = move.apply(position);
  }
  text += "\n\n";
}

}  // namespace

std::string describe_failure(const Game& game, const Problem& problem, const StressReport& report,
                             const std::optional<Diagnosis>& diagnosis, Screen screen) {
  const Failure& failure = *report.failure;
  std::string text = headline(problem, failure) + '\n' + likely_cause(report) + '\n';
  if (failure.input.size() <= kMaxShownPairs) {
    text += "Input:\n" + judge_input(report.judge, failure.input) + '\n';
  }
  text += abridged("Standard error", failure.run.errors);
  if (failure.kind != Kind::kWrongAnswer || report.better_judge || !failure.run.read_input) {
    return text + abridged("Output", failure.run.output);
  }
  explain(text, game, problem, failure, diagnosis, screen);
  return text;
}

std::string megabytes(std::uint64_t bytes) {
  return format_text("{:.1f} MB", static_cast<double>(bytes) / (1 << 20));
}

}  // namespace solitaire::cli
