#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>

#include "cli/input/pair_reader.hpp"
#include "cli/options.hpp"
#include "cli/output/output_file.hpp"
#include "cli/output/stress_report.hpp"
#include "cli/output/terminal.hpp"
#include "cli/output/text.hpp"
#include "core/system/format_text.hpp"
#include "solitaire/solver.hpp"

namespace solitaire::cli {
namespace {

// Describes the first fault of the output. Returns an empty string if there is none.
std::string first_fault(const CheckOptions& options, std::span<const Pair> pairs,
                        std::istream& output) {
  const Solver solver(options.game.get());
  const Detail detail = detail_for(options.distance, options.path);
  std::vector<std::optional<int>> distances(pairs.size());
  solver.distance(pairs, distances, {.max_moves = options.moves});
  std::size_t line_number = 0;
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    const Pair pair = pairs[index];
    const std::optional<std::string> line = next_line(output, line_number);
    const auto fault = [&](const char* kind, const std::string& text) {
      return format_text("{}: {}:{}: pair {} ({} to {}): {}", kind, options.output, line_number,
                         index + 1, to_string(pair.from), to_string(pair.to), text);
    };
    if (!line) return fault("MISSING LINES", "the output ends before this pair's answer");
    const std::optional<Answer> answer = parse_answer(*line, detail);
    if (!answer) return fault("MALFORMED OUTPUT", describe_malformed(*line, detail));
    if (is_right(solver.game(), pair, distances[index], *answer)) continue;
    const int distance = solver.distance(pair.from, pair.to, kAnyMoves).value_or(0);
    std::string text = path_fault(solver.game(), pair, *answer);
    if (text.empty()) text = format_text("'{}' is wrong", excerpt(*line));
    return fault("WRONG ANSWER", format_text("{}; the distance is {}, so the answer is {}", text,
                                             distance, yes_or_no(distance <= options.moves)));
  }
  const std::optional<std::string> extra = next_line(output, line_number);
  return !extra ? ""
                : format_text("EXTRA LINES: {}:{}: '{}' follows the answer to the last pair",
                              options.output, line_number, excerpt(*extra));
}

}  // namespace

Exit run_check(const CheckOptions& options) {
  if (options.input == "-" && options.output == "-") {
    throw InvalidArgument("INPUT and OUTPUT cannot both be standard input; name a file for one");
  }
  require_safe_standard_output(std::array{options.input, options.output});
  PairReader reader(options.game.get(), {options.input}, options.columns);
  std::vector<Pair> pairs;
  for (Batch batch; !(batch = reader.read(SIZE_MAX)).pairs.empty();) {
    pairs.append_range(batch.pairs);
  }
  if (pairs.empty()) throw InvalidArgument(options.input + " holds no pair to check");
  std::ios::sync_with_stdio(false);  // Otherwise std::cin takes an error for the end of the file.
  std::filebuf file;
  std::istream output(options.output == "-" ? std::cin.rdbuf()
                                            : file.open(options.output, std::ios::in));
  const std::string fault = output ? first_fault(options, pairs, output) : "";
  if (output.bad()) {
    throw InvalidArgument("cannot read " + options.output + ": " + std::strerror(errno));
  }
  print(fault.empty() ? format_text("OK: {} right\n", counted(pairs.size(), "pair"))
                      : without_controls(fault) + '\n');
  return fault.empty() ? Exit::kDone : Exit::kDisagreement;
}

}  // namespace solitaire::cli
