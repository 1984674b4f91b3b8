#include <optional>

#include "cli/commands/commands.hpp"
#include "cli/common/database_file.hpp"
#include "cli/common_options.hpp"
#include "cli/input/batches.hpp"
#include "cli/output/progress.hpp"
#include "cli/output/terminal.hpp"
#include "cli/output/text.hpp"
#include "core/system/format_text.hpp"
#include "generate/cases.hpp"
#include "generate/framing.hpp"
#include "verify/audit.hpp"

namespace solitaire::cli {
namespace {

constexpr std::uint64_t kDefaultPairs = 10'000;
constexpr std::size_t kPairsPerJob = 128;

class VerifyCommand : public Command {
 public:
  explicit VerifyCommand(Options options) : database_(options), seed_(options) {
    options.words("FILE", files_, "Files of pairs to check (-: standard input)");
    options.number<std::uint64_t>("--pairs", "N", pairs_, 1, kMaxPairs,
                                  "Check N hard pairs (default: 10000, without FILE or --all)");
    options.flag("--all", all_, "Check every checksum, and the stored sets of every position");
    add_threads(options, threads_);
  }

  Exit run() override {
    if (files_.empty() && !all_ && !pairs_) pairs_ = kDefaultPairs;
    return database_.use([&](const Database& database) {
      try {
        if (!files_.empty()) print(check_files(database));
        if (pairs_) print(check_hard_pairs(database, *pairs_));
        if (all_) print(check_everything(database));
        return Exit::kDone;
      } catch (const Disagreement& found) {
        print(format_text(
            "DISAGREEMENT on whether this pair is within {}:\n{}{}database: {}\nlive search: {}\n",
            counted(static_cast<std::uint64_t>(found.moves), "move"),
            position_line(found.pair.from.squares()), position_line(found.pair.to.squares()),
            yes_or_no(found.stored), yes_or_no(!found.stored)));
        return Exit::kDisagreement;
      }
    });
  }

 private:
  [[nodiscard]] std::string check_files(const Database& database) const {
    const Solver solver(database.game());
    PairReader reader(database.game(), files_, print_note);
    std::uint64_t total = 0;
    for_each_batch(reader, kPairsPerJob, threads_, [&](std::span<const Pair> pairs) -> Finish {
      audit_pairs(database, solver, pairs);
      return [&total, count = pairs.size()] { total += count; };
    });
    return format_text("OK: the database and a live search agree on {}\n", counted(total, "pair"));
  }

  std::string check_hard_pairs(const Database& database, std::uint64_t count) {
    const Solver solver(database.game());
    const PairSource source = hard_pairs(database, database.max_moves());
    const std::uint64_t seed = seed_.get();
    Progress progress("verifying");
    for_each_chunk(
        count, kPairsPerJob, threads_, [&](std::size_t begin, std::size_t end) -> Finish {
          std::vector<Pair> pairs;
          for (const Case& each :
               make_cases(database, database.max_moves(), source, seed, begin, end)) {
            pairs.push_back(each.pair());
          }
          audit_pairs(database, solver, pairs);
          return
              [&, end] { progress.update(static_cast<double>(end) / static_cast<double>(count)); };
        });
    return format_text("OK: the database and a live search agree on {} (--seed {})\n",
                       counted(count, "hard pair"), seed);
  }

  [[nodiscard]] std::string check_everything(const Database& database) const {
    Progress progress("verifying");
    audit_file(database_.file(), threads_, [&](double done) { progress.update(done); });
    return format_text("OK: every checksum holds, and a live search agrees with the sets of {}\n",
                       counted(database.game().position_count(), "position"));
  }

  DatabaseOption database_;
  SeedOption seed_;
  std::vector<std::string> files_;
  std::optional<std::uint64_t> pairs_;
  bool all_ = false;
  int threads_ = 0;
};

}  // namespace

void add_verify(CommandLine& program) {
  program.add<VerifyCommand>("verify", "Compare the database with a live search",
                             "solitaire-db verify --pairs 100000 --seed 1");
}

}  // namespace solitaire::cli
