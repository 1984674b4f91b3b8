#include <filesystem>
#include <optional>

#include "cli/common/database_file.hpp"
#include "cli/common/signals.hpp"
#include "cli/output/output_file.hpp"
#include "cli/output/terminal.hpp"
#include "core/system/format_text.hpp"
#include "core/system/parallel.hpp"
#include "generate/cases.hpp"
#include "generate/framing.hpp"
#include "generate/random_positions.hpp"

namespace solitaire::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kPairsPerJob = 1024;

using Write = std::function<void(std::string_view)>;

// Old files beside the new ones would pass for part of the suite.
void require_no_suite(const fs::path& folder) {
  std::error_code error;
  if (fs::exists(folder, error) && !fs::is_directory(folder, error)) {
    throw InvalidArgument(format_text("--suite: {} is not a folder", folder.string()));
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    const fs::path& file = entry.path();
    if ((file.extension() == ".in" || file.extension() == ".out") &&
        file.stem().string().find_first_not_of("0123456789") == std::string::npos) {
      throw InvalidArgument(format_text(
          "--suite: {} exists; name a folder with no numbered .in or .out files", file.string()));
    }
  }
}

// The pairs in each file.
std::uint64_t count_of(const GenerateOptions& options) {
  if (options.judge != Judge::kPoj) {
    if (options.count) return *options.count;
    throw InvalidArgument("--count is required; see solitaire-db generate --help");
  }
  if (options.count.value_or(1) == 1) return 1;
  throw InvalidArgument(
      "--judge poj takes one pair per file; for more, give --suite DIR --files N");
}

PairSource choose_source(const Database& database, const GenerateOptions& options) {
  if (options.uniform) {
    return [game = database.game()](std::uint64_t /*number*/, Random& random) {
      return shuffled_case({uniform_position(game, random), uniform_position(game, random)},
                           random);
    };
  }
  if (!options.distance) return hard_pairs(database, options.moves);
  Progress progress("searching");
  return pairs_at_distance(database, options.distance->low, options.distance->high,
                           count_of(options) * options.files, options.seed,
                           [&](double done) { progress.update(done); });
}

// Writes one input, of the cases numbered from `first`, and its answers if there is a file for
// them.
void write_cases(const Database& database, const GenerateOptions& options, const PairSource& source,
                 std::uint64_t first, const Write& write_input, const OutputFile* answer_file) {
  const std::uint64_t count = count_of(options);
  write_input(judge_header(options.judge.value_or(Judge::kHdu), count));
  for_each_chunk(count, kPairsPerJob, options.threads, [&](auto begin, auto end) -> Finish {
    const std::vector<Case> cases =
        make_cases(database, options.moves, source, options.seed, first + begin, first + end);
    std::string answers;
    for (const Case& each : cases) answers += each.reachable ? "YES\n" : "NO\n";
    return [&, pairs = case_lines(cases), answers = std::move(answers)] {
      write_input(pairs);
      if (answer_file != nullptr) answer_file->write(answers);
    };
  });
}

void write_suite(const Database& database, const GenerateOptions& options,
                 const PairSource& source) {
  const OutputFolder folder(options.suite);
  const std::size_t digits = std::max<std::size_t>(2, std::to_string(options.files).size());
  for (std::uint64_t file = 0; file < options.files; ++file) {
    OutputFile input = folder.add(format_text("{:0{}}.in", file + 1, digits), FileKind::kPairs);
    OutputFile answers =
        folder.add(format_text("{:0{}}.out", file + 1, digits), FileKind::kAnswers);
    const Write write_input = [&](std::string_view text) {
      throw_if_interrupted();
      input.write(text);
    };
    write_cases(database, options, source, file * count_of(options), write_input, &answers);
    input.commit();
    answers.commit();
  }
  require_no_suite(options.suite);  // Another run may have written one in the meantime.
  folder.commit();
}

}  // namespace

Exit run_generate(const GenerateOptions& options) {
  count_of(options);  // Wrong usage is reported before anything is opened.
  if (!options.suite.empty()) require_no_suite(options.suite);
  return with_database(options.db, [&](const Database& database) {
    require_moves(database, options.moves);
    if (!options.suite.empty()) {
      write_suite(database, options, choose_source(database, options));
      return Exit::kDone;
    }
    std::optional<OutputFile> answers;
    if (!options.answers.empty()) answers.emplace(options.answers, FileKind::kAnswers);
    write_cases(database, options, choose_source(database, options), 0, print,
                answers ? &*answers : nullptr);
    if (answers) answers->commit();
    return Exit::kDone;
  });
}

}  // namespace solitaire::cli
