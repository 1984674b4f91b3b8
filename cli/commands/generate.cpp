#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>

#include "cli/commands/commands.hpp"
#include "cli/common/database_file.hpp"
#include "cli/common_options.hpp"
#include "cli/output/answers.hpp"
#include "cli/output/new_file.hpp"
#include "cli/output/terminal.hpp"
#include "core/system/format_text.hpp"
#include "core/system/parallel.hpp"
#include "generate/cases.hpp"
#include "generate/framing.hpp"

namespace solitaire::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kPairsPerJob = 1024;
constexpr std::uint64_t kMaxFiles = 100'000;

using Write = std::function<void(std::string_view)>;

struct Range {
  int low;
  int high;
};

Range parse_range(std::string_view text) {
  const std::size_t dash = text.find('-', 1);
  const std::uint64_t low = parse_number(text.substr(0, dash), 0, kMaxMoves);
  const std::uint64_t high =
      dash == std::string_view::npos ? low : parse_number(text.substr(dash + 1), low, kMaxMoves);
  return {static_cast<int>(low), static_cast<int>(high)};
}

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

OutputFile suite_file(const fs::path& path) {
  std::optional<OutputFile> file = create_new_file(path);
  if (!file) throw_io_error("cannot write " + path.string(), EEXIST);
  return std::move(*file);
}

class GenerateCommand : public Command {
 public:
  explicit GenerateCommand(Options options) : database_(options) {
    options.number<std::uint64_t>("--count", "N", count_, 1, kMaxPairs,
                                  "Pairs per file (required, but for --judge poj)");
    options.text("--distance", "D|LOW-HIGH", "Only pairs this far apart (default: a hard mix)",
                 [this](const std::string& given) { distance_ = parse_range(given); });
    options.flag("--uniform", uniform_, "Draw both positions evenly from the whole game");
    options.allow_one_of({"--distance", "--uniform"});
    options.number<std::uint64_t>("--seed", "S", seed_, 0, UINT64_MAX,
                                  "The same seed gives the same bytes (default: 1)");
    add_moves(options, moves_);
    options.text("--judge", "hdu|poj|spoj",
                 "Pairs until the end (default), one pair, or a count and then the pairs",
                 [this](const std::string& name) { judge_ = judge_named(name); });
    options.file("--answers", answers_, "Write YES or NO for each pair to this file");
    options.text("--suite", "DIR", "Write numbered .in and .out files into this folder",
                 [this](const std::string& given) { suite_ = given; });
    options.allow_one_of({"--answers", "--suite"});
    options.number<std::uint64_t>("--files", "N", files_, 1, kMaxFiles, "Inputs in the suite");
    add_threads(options, threads_);
  }

  Exit run() override {
    check_options();
    return database_.use([&](const Database& database) {
      require_moves(database, moves_);
      const PairSource source = choose_source(database);
      if (!suite_.empty()) {
        write_suite(database, source);
        return Exit::kDone;
      }
      std::optional<OutputFile> answers;
      if (!answers_.empty()) answers.emplace(answers_, std::array{database_.file().string()});
      write_cases(database, source, 0, print, answers ? &*answers : nullptr);
      return Exit::kDone;
    });
  }

 private:
  void check_options() {
    if (judge_ == Judge::kPoj && count_ == 0) count_ = 1;
    if (count_ == 0) throw InvalidArgument("--count is required; see solitaire-db generate --help");
    if (judge_ == Judge::kPoj && count_ != 1) {
      throw InvalidArgument(
          "--judge poj takes one pair per file; for more, give --suite DIR --files N");
    }
    if (suite_.empty() != (files_ == 0)) {
      throw InvalidArgument("--suite and --files go together, as in --suite tests --files 20");
    }
    if (!suite_.empty()) require_no_suite(suite_);
  }

  [[nodiscard]] PairSource choose_source(const Database& database) const {
    if (!distance_) return uniform_ ? uniform_pairs(database.game()) : hard_pairs(database, moves_);
    return pairs_at_distance(database, distance_->low, distance_->high,
                             count_ * std::max<std::uint64_t>(files_, 1), seed_);
  }

  void write_suite(const Database& database, const PairSource& source) const {
    std::error_code error;
    fs::create_directories(suite_, error);
    if (error) throw_io_error("cannot make the folder " + suite_.string(), error.value());
    for (std::uint64_t file = 0; file < files_; ++file) {
      const std::string stem = format_text("{:0{}}", file + 1, std::to_string(files_).size());
      const OutputFile input = suite_file(suite_ / (stem + ".in"));
      const OutputFile answers = suite_file(suite_ / (stem + ".out"));
      write_cases(
          database, source, file * count_, [&](std::string_view text) { input.write(text); },
          &answers);
    }
  }

  // One input, of the cases numbered from `first`.
  void write_cases(const Database& database, const PairSource& source, std::uint64_t first,
                   const Write& write_input, const OutputFile* answer_file) const {
    write_input(judge_header(judge_, count_));
    for_each_chunk(count_, kPairsPerJob, threads_,
                   [&](std::size_t begin, std::size_t end) -> Finish {
                     const std::vector<Case> cases =
                         make_cases(database, moves_, source, seed_, first + begin, first + end);
                     std::string answers;
                     for (const Case& each : cases) append_line(answers, each.reachable);
                     return [&, pairs = case_lines(cases), answers = std::move(answers)] {
                       write_input(pairs);
                       if (answer_file != nullptr) answer_file->write(answers);
                     };
                   });
  }

  DatabaseOption database_;
  std::uint64_t count_ = 0;
  std::optional<Range> distance_;
  int moves_ = kStandardMoves;
  bool uniform_ = false;
  std::uint64_t seed_ = 1;
  Judge judge_ = Judge::kHdu;
  std::string answers_;
  fs::path suite_;
  std::uint64_t files_ = 0;
  int threads_ = 0;
};

}  // namespace

void add_generate(CommandLine& program) {
  program.add<GenerateCommand>(
      "generate", "Write test pairs and their answers",
      "solitaire-db generate --count 1000 --distance 8-9 --answers test.out > test.in");
}

}  // namespace solitaire::cli
