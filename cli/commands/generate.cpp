#include <array>
#include <optional>

#include "cli/commands/commands.hpp"
#include "cli/common_options.hpp"
#include "cli/database_option.hpp"
#include "cli/output/answers.hpp"
#include "cli/output/output_file.hpp"
#include "cli/output/terminal.hpp"
#include "core/system/parallel.hpp"
#include "verify/cases.hpp"

namespace solitaire::cli {
namespace {

constexpr std::size_t kPairsPerJob = 1024;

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

class GenerateCommand : public Command {
 public:
  explicit GenerateCommand(Options options) : database_(options) {
    options.number<std::uint64_t>("--count", "N", count_, 1, kMaxPairs,
                                  "Pairs to write (required)");
    options.require("--count");
    options.text("--distance", "D|LOW-HIGH", "Only pairs this far apart (default: a hard mix)",
                 [this](const std::string& given) { distance_ = parse_range(given); });
    options.flag("--uniform", uniform_, "Draw both positions evenly from the whole game");
    options.allow_one_of({"--distance", "--uniform"});
    options.number<std::uint64_t>("--seed", "S", seed_, 0, UINT64_MAX,
                                  "The same seed gives the same bytes (default: 1)");
    add_moves(options, moves_);
    add_judge(options, judge_);
    options.file("--answers", answers_, "Write YES or NO for each pair to this file");
    add_threads(options, threads_);
  }

  Exit run() override {
    if (judge_ == Judge::kPoj && count_ != 1) {
      throw InvalidArgument(
          "--judge poj takes one pair a file; give --count 1 and a --seed for each");
    }
    return database_.use([&](const Database& database) {
      require_moves(database, moves_);
      write_cases(database, choose_source(database));
      return Exit::kDone;
    });
  }

 private:
  [[nodiscard]] PairSource choose_source(const Database& database) const {
    if (distance_)
      return pairs_at_distance(database, distance_->low, distance_->high, count_, seed_);
    return uniform_ ? uniform_pairs(database.game()) : hard_pairs(database, moves_);
  }

  void write_cases(const Database& database, const PairSource& source) const {
    std::optional<OutputFile> answer_file;
    if (!answers_.empty()) answer_file.emplace(answers_, std::array{database_.file().string()});
    print(judge_header(judge_, count_));
    for_each_chunk(
        count_, kPairsPerJob, threads_, [&](std::size_t begin, std::size_t end) -> Finish {
          const std::vector<Case> cases = make_cases(database, moves_, source, seed_, begin, end);
          std::string answers;
          for (const Case& each : cases) append_line(answers, each.reachable);
          return [&answer_file, pairs = judge_lines(judge_, cases), answers = std::move(answers)] {
            print(pairs);
            if (answer_file) answer_file->write(answers);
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
  int threads_ = 0;
};

}  // namespace

void add_generate(CommandLine& program) {
  program.add<GenerateCommand>(
      "generate", "Write test pairs and their answers",
      "solitaire-db generate --count 1000 --distance 8-9 --answers test.out > test.in");
}

}  // namespace solitaire::cli
