#include "cli/output/stress_report.hpp"

#include <algorithm>
#include <cstring>
#include <sstream>
#include <vector>

#include "cli/output/boards.hpp"
#include "cli/output/text.hpp"
#include "core/system/bits.hpp"
#include "core/system/format_text.hpp"
#include "solitaire/solver.hpp"

namespace solitaire::cli {
namespace {

using Kind = Failure::Kind;

constexpr std::ptrdiff_t kMaxLines = 94;
constexpr std::ptrdiff_t kShownLines = 8;
constexpr std::size_t kShownBytes = 140;

// Such as "67.9 MB", in the judges' megabytes of 2^20 bytes.
std::string megabytes(std::uint64_t bytes) {
  return format_text("{:.1f} MB", static_cast<double>(bytes) / (1 << 20));
}

std::string headline(const StressPlan& plan, const Failure& failure) {
  const ProcessResult& run = failure.run;
  switch (failure.kind) {
    case Kind::kTimeOut:
      return format_text("TIME-OUT: still running after {}; --timeout allows longer",
                         duration(run.time.count()));
    case Kind::kFlood:
      return format_text("OUTPUT FLOOD: stopped after {}; does it end when its input does?",
                         byte_size(run.output.size()));
    case Kind::kCrash:
      return run.end == Ending::End::kSignalled
                 ? format_text("CRASH: killed by signal {} ({})", run.code, ::strsignal(run.code))
                 : format_text("CRASH: exit status {}", run.code);
    case Kind::kMemoryLimit:
      return format_text("MEMORY LIMIT: {} {}, and --memory allows {}",
                         run.end == Ending::End::kOutOfMemory ? "stopped at" : "used",
                         megabytes(run.peak_bytes), megabytes(plan.memory_bytes));
    case Kind::kMalformedLine:
      return "MALFORMED OUTPUT: " + describe_malformed(failure.malformed, plan.detail);
    case Kind::kMissingLines:
    case Kind::kExtraLines:
      return format_text(
          "{} LINES: {} for {}", failure.kind == Kind::kExtraLines ? "EXTRA" : "MISSING",
          counted(failure.answers.size(), "answer"), counted(failure.input.size(), "pair"));
    case Kind::kWrongAnswer:
      break;
  }
  if (failure.input.size() == 1) return "WRONG ANSWER";
  return format_text("WRONG ANSWER to pair {} of {}", failure.wrong.front() + 1,
                     failure.input.size());
}

std::string finding(const StressReport& report) {
  if (!report.diagnosis.cause.empty()) return "Cause: " + report.diagnosis.cause + '\n';
  if (!report.failure->run.read_input) {
    return "The solver never read its standard input. If it opens a file with freopen, remove\n"
           "that line, or compile with -DONLINE_JUDGE if that leaves the line out.\n";
  }
  if (!report.better_judge) return "";
  return format_text("{}, so --judge {} fits.\n",
                     report.better_judge == Judge::kPoj
                         ? "The solver ends after one right answer. Only POJ allows that"
                         : "The solver passes a short trial only in another framing",
                     judge_name(*report.better_judge));
}

// Sanitizers give the cause first and interpreters give it last, so a long text loses its middle.
std::string abridged(std::string_view heading, const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    std::ranges::replace(line, '\t', ' ');
    if (line.size() > kShownBytes) line.replace(kShownBytes / 2, line.size() - kShownBytes, "...");
    lines.push_back(excerpt(line, line.size()));
  }
  if (lines.empty()) return "";
  if (std::ssize(lines) > 2 * kShownLines) {
    lines.insert(lines.erase(lines.begin() + kShownLines, lines.end() - kShownLines), "...");
  }
  std::string shown = format_text("{}:\n", heading);
  for (const std::string& line : lines) shown += line + '\n';
  return shown + '\n';
}

std::string table(const std::vector<Tally>& tallies) {
  if (tallies.empty()) return "";
  std::string text = "Distance  Tried  Wrong\n";
  for (std::size_t distance = 0; distance < tallies.size(); ++distance) {
    const Tally tally = tallies[distance];
    if (tally.tried == 0) continue;
    text += format_text("{:>8}  {:>5}  {:>4}%\n",
                        std::to_string(distance) + (distance + 1 == tallies.size() ? "+" : ""),
                        tally.tried, divide_up(100 * tally.wrong, tally.tried));
  }
  return text + '\n';
}

// The moves up to the first illegal one. That one is included if it can be drawn.
Path drawable_part(const Game& game, Position position, const Path& path) {
  Path part;
  for (const Move move : path) {
    if (!position.has(move.from) || position.has(move.to) || !game.has(move.to)) break;
    part.push_back(move);
    if (!game.is_legal(position, move)) break;
    position = move.apply(position);
  }
  return part;
}

// Adds the truth about the first wrong answer to `text`.
void explain(std::string& text, const Game& game, const StressPlan& plan,
             const StressReport& report) {
  const Failure& failure = *report.failure;
  const Pair pair = failure.input[failure.wrong.front()].pair();
  const Answer& given = failure.answers[failure.wrong.front()];
  Path path = Solver(game).path(pair.from, pair.to, kAnyMoves).value_or(Path());
  const bool reachable = std::ssize(path) <= plan.moves;
  std::string expected = yes_or_no(reachable);
  if (reachable && plan.detail != Detail::kVerdict) expected += format_text(" {}", path.size());
  if (reachable && plan.detail == Detail::kPath) expected += " and a shortest path";
  text += format_text("Expected: {}\nGiven:    {}\nDistance: {} (the limit is {})\n\n{}", expected,
                      excerpt(given.line, kShownBytes), path.size(), plan.moves,
                      table(report.diagnosis.tallies));

  if (const std::string fault = path_fault(game, pair, given); !fault.empty()) {
    text += format_text("In the given answer, {}:\n", fault);
    path = drawable_part(game, pair.from, given.path.value_or(Path()));
  } else if (const LooserRule* const rule = report.diagnosis.rule) {
    text += format_text("A short cut with {}, marked X:\n", rule->name);
    path = rule->path(game, pair, plan.moves).value_or(Path());
  } else {
    text += "A shortest path:\n";
  }
  const std::string boards = '\n' + draw_boards(game, pair.from, path, Screen::detect());
  if (std::ranges::count(text + boards, '\n') <= kMaxLines) {
    text += boards;
    return;
  }
  Position position = pair.from;
  for (const Move move : path) {
    text += to_string(move) + (game.is_legal(position, move) ? " " : " (X) ");
    position = move.apply(position);
  }
  text += "\n\n";
}

std::string describe_failure(const Game& game, const StressPlan& plan, const StressReport& report) {
  const Failure& failure = *report.failure;
  std::string text = headline(plan, failure) + '\n' + finding(report) + '\n';
  if (failure.input.size() <= kMaxShownPairs) {
    text += "Input:\n" + judge_input(report.judge, failure.input) + '\n';
  } else if (failure.kind == Kind::kWrongAnswer) {
    text += "That pair:\n" + case_lines({&failure.input[failure.wrong.front()], 1}) + '\n';
  }
  text += abridged("Standard error", failure.run.errors);
  if (failure.kind != Kind::kWrongAnswer || report.better_judge || !failure.run.read_input) {
    return text + abridged("Output", failure.run.output);
  }
  explain(text, game, plan, report);
  return text;
}

}  // namespace

std::string describe_report(const Game& game, const StressPlan& plan,
                            const std::vector<std::string>& files, const StressReport& report) {
  const char* const how = report.judge == Judge::kHdu ? ", the default" : ", found by trial";
  const std::string summary = format_text(
      "Framing: --judge {}{}\nSlowest run: {} for {}; peak memory: {}\n", judge_name(report.judge),
      plan.judge ? "" : how, duration(report.usage.slowest.count()),
      counted(report.usage.pairs_in_slowest, "pair"), megabytes(report.usage.peak_bytes));
  const std::string passed = counted(report.pairs_passed, "pair") + " right";
  if (report.failure) {
    const std::string origin =
        files.empty() ? format_text("Found after {}; --seed {} tries the same pairs again\n",
                                    passed, plan.seed)
                      : format_text("Found in {}\n", without_controls(files[report.files_passed]));
    return describe_failure(game, plan, report) + summary + origin;
  }
  return format_text(
      "OK: {}{}, {} per pair with start-ups ({})\n{}", passed,
      report.out_of_time ? " before time ran out (the usual number is " + grouped(kUsualPairs) + ')'
                         : "",
      duration(report.time.count() / static_cast<double>(report.pairs_passed)),
      files.empty() ? format_text("--seed {}", plan.seed) : counted(files.size(), "file"), summary);
}

std::string describe_malformed(const std::string& line, Detail detail) {
  const std::string start = format_text("'{}' is ", excerpt(line, kShownBytes));
  const char* advice = "";
  if (parse_answer(line, Detail::kPath)) advice = "; to check paths, give --path";
  if (parse_answer(line, Detail::kDistance)) advice = "; to check distances, give --distance";
  if (detail == Detail::kVerdict) return start + "neither YES nor NO" + advice;
  return start + "neither NO nor like " +
         (detail == Detail::kPath ? "'YES 2 4,4-3,4 5,4-7,4'" : "'YES 2'") + advice;
}

}  // namespace solitaire::cli
